//! A graph as RON text: sorted, and one value a line, so that diffs stay small.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use super::ron_text::quote;
use super::{About, FORMAT_VERSION, Frame, Graph, Value};

impl Display for Graph {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "(\n    version: {FORMAT_VERSION},")?;
        let About { title, category, doc, keywords } = &self.about;
        for (name, text) in [("title", title), ("category", category), ("doc", doc)] {
            if !text.is_empty() {
                writeln!(f, "    {name}: {},", quote(text))?;
            }
        }
        if !keywords.is_empty() {
            writeln!(
                f,
                "    keywords: [{}],",
                Vec::from_iter(keywords.iter().map(|it| quote(it))).join(", ")
            )?;
        }
        if let Some(output) = &self.output {
            writeln!(f, "    output: {},", quote(output))?;
        }
        write_table(f, 4, "scene", &self.scene, Value::to_string)?;
        if !self.tiers.is_empty() {
            writeln!(f, "    tiers: {{")?;
            // Not `write_table`, which would drop a tier whose last override has gone with its node.
            for (tier, overrides) in &self.tiers {
                let entries =
                    overrides.iter().map(|(name, value)| format!("            {}: {value},\n", quote(name)));
                writeln!(f, "        {}: {{\n{}        }},", quote(tier.name()), String::from_iter(entries))?;
            }
            writeln!(f, "    }},")?;
        }
        writeln!(f, "    nodes: {{")?;
        for (name, node) in &self.nodes {
            writeln!(f, "        {}: (\n            kind: {},", quote(name), quote(&node.kind))?;
            if let Some([x, y]) = node.at {
                writeln!(f, "            at: ({x:?}, {y:?}),")?;
            }
            for (flag, _) in
                [("bypass", node.is_bypassed), ("collapsed", node.is_collapsed)].iter().filter(|it| it.1)
            {
                writeln!(f, "            {flag}: true,")?;
            }
            write_table(f, 12, "wires", &node.wires, |source| quote(source.as_str()))?;
            write_table(f, 12, "via", &node.via, |points| {
                Value::List(points.iter().map(|point| Value::from_f32s(point)).collect()).to_string()
            })?;
            write_table(f, 12, "values", &node.values, Value::to_string)?;
            writeln!(f, "        ),")?;
        }
        writeln!(f, "    }},")?;
        if !self.frames.is_empty() {
            writeln!(f, "    frames: [")?;
            for Frame { label, at: [x, y], size: [width, height] } in &self.frames {
                writeln!(
                    f,
                    "        (label: {}, at: ({x:?}, {y:?}), size: ({width:?}, {height:?})),",
                    quote(label)
                )?;
            }
            writeln!(f, "    ],")?;
        }
        writeln!(f, ")")
    }
}

fn write_table<T>(
    f: &mut Formatter<'_>,
    indent: usize,
    name: &str,
    table: &BTreeMap<String, T>,
    to_ron: impl Fn(&T) -> String,
) -> fmt::Result {
    if table.is_empty() {
        return Ok(());
    }
    writeln!(f, "{:indent$}{name}: {{", "")?;
    for (key, entry) in table {
        writeln!(f, "{:indent$}    {}: {},", "", quote(key), to_ron(entry))?;
    }
    writeln!(f, "{:indent$}}},", "")
}
