//! Finding the declarations, imports and names in WGSL.

use super::*;
use crate::diagnostic::{Diagnostic, Source};

fn parse(text: &str) -> Result<Module, Diagnostic> {
    Module::parse(0, false, Source::new("test.wgsl", text))
}

/// The capitalised names and the paths that the first declaration takes from outside.
fn outside_names(text: &str) -> Vec<String> {
    let module = parse(text).unwrap();
    let paths = module.declarations[0].mentions.uses.iter().map(|used| module.expand(&used.path).join("::"));
    paths.filter(|path| path.contains("::") || path.starts_with(char::is_uppercase)).collect()
}

#[test]
fn a_local_hides_an_outside_name_only_within_its_scope() {
    assert_eq!(
        outside_names("fn f(A: A) { let B = B(A); { var<function> C = B; C = D; } C(); }"),
        ["A", "B", "D", "C"]
    );
    assert_eq!(outside_names("fn f() { for (var I = 0; I < N; I++) { I; } I(); }"), ["N", "I"]);
    assert_eq!(outside_names("fn f() { switch 1 { case K: { x.M; /* A /* B */ C */ } } } // D"), ["K"]);
    assert_eq!(outside_names("struct S { @builtin(P) A: T, B: array<U, N> }"), ["T", "U", "N"]);
}

#[test]
fn imports_nest_and_rename() {
    let text = "import spume::{a::{b as c, d,}, e};\nfn f() { c(); d(); e::g(); input::h(); }";
    assert_eq!(outside_names(text), ["spume::a::b", "spume::a::d", "spume::e::g", "input::h"]);
}

#[test]
fn a_file_cut_anywhere_is_read_or_refused_without_a_panic() {
    let text = "import spume::{a::{b as c}, é};\n@if(x > 1) @compute @workgroup_size(8) \
                fn f(@builtin(a) p: P) { var<function> v = 1.0e-3; for (;;) {} } /* c */ var<private> g: f32;";
    let whole = text.char_indices().filter(|&(end, _)| parse(&text[..end]).is_ok()).count();
    assert!((1..10).contains(&whole), "{whole} prefixes were accepted");
}

#[test]
fn a_missing_semicolon_is_blamed_where_it_belongs() {
    let diagnostic = parse("const A = 1\nfn f() {}").unwrap_err();
    assert_eq!(diagnostic.location.unwrap().span, 10..11);
}

#[test]
fn an_expression_cannot_break_out_of_its_place() {
    let read = |code: &str| Mentions::of_expression(&Source::new("code", code));
    for code in ["a; b", "a) + (b", "a, b", "1.0 } fn g() {", "a /* open", "", "a // c\r; b"] {
        assert!(read(code).is_err(), "{code}");
    }
    for code in ["max(a, b) // note", "array<f32, 2>(a, b)[0]"] {
        assert!(read(code).is_ok(), "{code}");
    }
}
