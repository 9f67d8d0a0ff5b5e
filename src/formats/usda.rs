//! The values of OpenUSD's text format.

use std::fmt::{self, Display, Formatter};

use glam::{Affine3A, Mat4, Vec3};

/// Text in quotes, whatever it holds.
pub(crate) struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        for letter in self.0.chars() {
            match letter {
                '"' | '\\' => write!(f, "\\{letter}")?,
                // Always three digits, so that none which follows is taken for one.
                _ if letter.is_ascii_control() => write!(f, "\\{:03o}", letter as u32)?,
                _ => write!(f, "{letter}")?,
            }
        }
        f.write_str("\"")
    }
}

/// A prim's name. Older releases of USD take nothing but ASCII letters, digits and `_`, and no digit first.
pub(crate) fn identifier(text: &str) -> String {
    const MOST_LETTERS: usize = 60;
    let plain = text.chars().take(MOST_LETTERS).map(|it| if it.is_ascii_alphanumeric() { it } else { '_' });
    let start = (!text.starts_with(|letter: char| letter.is_ascii_alphabetic())).then_some('n');
    start.into_iter().chain(plain).collect()
}

/// An array of whatever its iterator gives. A format's precision holds for each of them.
pub(crate) struct Array<I>(pub I);

impl<I: Iterator<Item: Display> + Clone> Display for Array<I> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("[")?;
        for (index, item) in self.0.clone().enumerate() {
            f.write_str(if index > 0 { ", " } else { "" })?;
            item.fmt(f)?;
        }
        f.write_str("]")
    }
}

/// USD has its own spelling of what is not finite, and no use for it here, so that is written as 0.
pub(crate) struct Number(pub f32);

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.0.is_finite() { self.0.fmt(f) } else { f.write_str("0") }
    }
}

pub(crate) struct Tuple<const N: usize>(pub [f32; N]);

impl<const N: usize> Display for Tuple<N> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, &number) in self.0.iter().enumerate() {
            f.write_str(if index > 0 { ", " } else { "(" })?;
            Number(number).fmt(f)?;
        }
        f.write_str(")")
    }
}

pub(crate) fn vectors(vectors: &[Vec3]) -> impl Display {
    Array(vectors.iter().map(|vector| Tuple(vector.to_array())))
}

/// The least and the greatest corner of the box round some points, with a margin.
pub(crate) fn extent(points: &[Vec3], margin: f32) -> impl Display + use<> {
    let corner = |pick| points.iter().copied().reduce(pick).unwrap_or_default();
    let corners = [corner(Vec3::min as fn(_, _) -> _) - margin, corner(Vec3::max) + margin];
    Array(corners.into_iter().map(|corner| Tuple(corner.to_array())))
}

/// USD's matrices act on rows, so their rows are glam's columns.
pub(crate) fn matrix(transform: Affine3A) -> String {
    let [x, y, z, w] = Mat4::from(transform).to_cols_array_2d().map(Tuple);
    format!("({x}, {y}, {z}, {w})")
}
