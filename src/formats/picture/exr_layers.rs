//! Which channels of an OpenEXR file to read.
//!
//! By the "Technical Introduction to OpenEXR", a channel's layer is what stands before the last dot of its name. A
//! multi-part file names its parts too, and a part's name leads the names of its layers.

use exr::meta::header::Header;

use super::raster::{Notice, Remedy};
use super::{Purpose, Reading};

/// What Blender, Nuke and other renderers call the finished picture.
const MAIN_LAYER_NAMES: [&str; 4] = ["combined", "rgba", "rgb", "beauty"];
/// A message lists no more layers than this.
const MOST_LISTED: usize = 24;

pub(super) struct Selection {
    pub part: usize,
    /// For each channel of the raster, its index in the part. `None` is a channel of zeros.
    pub channels: Vec<Option<usize>>,
    pub warnings: Vec<Notice>,
}

struct Layer {
    part: usize,
    /// Empty for the unnamed layer.
    name: String,
    /// The last word of each channel's name, and its index in the part.
    channels: Vec<(String, usize)>,
}

/// `wanted` names a layer or one channel, and is empty to leave the choice to us.
pub(super) fn select(headers: &[Header], wanted: &str, purpose: Purpose) -> Reading<Selection> {
    let layers = layers_of(headers);
    if !wanted.is_empty() {
        return select_by_name(&layers, wanted, purpose);
    }
    let unnamed = layers.iter().find(|layer| layer.name.is_empty());
    let main = layers.iter().find(|layer| MAIN_LAYER_NAMES.contains(&layer.last_word().as_str()));
    let coloured = layers.iter().find(|layer| layer.channel("R").is_some());
    let chosen = unnamed.or(main).or(coloured).or(layers.first());
    let chosen = chosen.ok_or("it holds only deep data: flatten it")?;

    let mut selection = chosen.select(purpose);
    if layers.len() > 1 {
        let listed = list(&layers);
        let is_plainly_the_picture = chosen.channel("R").or(chosen.channel("Y")).is_some();
        let warning = match (chosen.name.as_str(), is_plainly_the_picture) {
            ("", true) => Notice::note(format!("its unnamed layer was read; it also has {listed}")),
            ("", false) => Notice::warning(format!("its unnamed layer was read; it also has {listed}")),
            (name, _) => Notice::warning(format!("of its layers {listed}, `{name}` was read")),
        };
        selection.warnings.push(warning.with_remedy(Remedy::Layer));
    }
    Ok(selection)
}

fn select_by_name(layers: &[Layer], wanted: &str, purpose: Purpose) -> Reading<Selection> {
    let channels: Vec<Layer> = layers.iter().flat_map(Layer::each_channel).collect();
    let all = || layers.iter().chain(&channels);
    if let Some(exact) = all().find(|layer| layer.name == wanted) {
        return Ok(exact.select(purpose));
    }
    // `combined` will do for `ViewLayer.Combined`, as long as only one layer ends so.
    let ending = format!(".{}", wanted.to_lowercase());
    let ends_so = |layer: &&Layer| format!(".{}", layer.name.to_lowercase()).ends_with(&ending);
    match all().filter(ends_so).collect::<Vec<_>>()[..] {
        [only] => Ok(only.select(purpose)),
        [] if layers.iter().all(|layer| layer.name.is_empty()) => {
            Err(format!("it has no layer `{wanted}`, only the channels {}", list(&channels)).into())
        }
        [] => Err(format!("it has no layer `{wanted}`: choose from {}", list(layers)).into()),
        ref several => Err(format!("`{wanted}` could be any of {}", list(several.iter().copied())).into()),
    }
}

fn layers_of(headers: &[Header]) -> Vec<Layer> {
    let mut layers: Vec<Layer> = Vec::new();
    for (part, header) in headers.iter().enumerate().filter(|(_, header)| !header.deep) {
        let part_name = match &header.own_attributes.layer_name {
            Some(name) => name.to_string(),
            None => String::new(),
        };
        for (index, channel) in header.channels.list.iter().enumerate() {
            let full_name = channel.name.to_string();
            let (prefix, word) = full_name.rsplit_once('.').unwrap_or(("", &full_name));
            // Blender and Nuke repeat a part's name in its channels.
            let name = if headers.len() == 1 || prefix.starts_with(&part_name) {
                prefix.to_owned()
            } else {
                joined(&part_name, prefix)
            };
            let channel = (word.to_owned(), index);
            match layers.iter_mut().find(|layer| layer.part == part && layer.name == name) {
                Some(layer) => layer.channels.push(channel),
                None => layers.push(Layer { part, name, channels: vec![channel] }),
            }
        }
    }
    layers
}

fn joined(outer: &str, inner: &str) -> String {
    if outer.is_empty() || inner.is_empty() { format!("{outer}{inner}") } else { format!("{outer}.{inner}") }
}

fn list<'a>(layers: impl IntoIterator<Item = &'a Layer>) -> String {
    let named = layers.into_iter().filter(|layer| !layer.name.is_empty());
    let mut names: Vec<_> = named.map(|layer| format!("`{}`", layer.name)).collect();
    if names.len() > MOST_LISTED {
        let more = names.len() - MOST_LISTED;
        names.truncate(MOST_LISTED);
        names.push(format!("and {more} more"));
    }
    names.join(", ")
}

impl Layer {
    fn last_word(&self) -> String {
        self.name.rsplit('.').next().unwrap_or_default().to_lowercase()
    }

    /// Nuke spells out the channels of a named layer, and some renderers use lower case.
    fn channel(&self, letter: &str) -> Option<usize> {
        let spelled_out = match letter {
            "R" => "red",
            "G" => "green",
            "B" => "blue",
            "A" => "alpha",
            other => other,
        };
        let is_it = |word: &str| word.eq_ignore_ascii_case(letter) || word.eq_ignore_ascii_case(spelled_out);
        self.channels.iter().find(|(word, _)| is_it(word)).map(|(_, index)| *index)
    }

    /// Each channel as a grey layer of its own.
    fn each_channel(&self) -> impl Iterator<Item = Layer> {
        self.channels.iter().map(|(word, index)| Layer {
            part: self.part,
            name: joined(&self.name, word),
            channels: vec![("Y".to_owned(), *index)],
        })
    }

    fn select(&self, purpose: Purpose) -> Selection {
        let [red, green, blue, alpha, x, y, z] =
            ["R", "G", "B", "A", "X", "Y", "Z"].map(|it| self.channel(it));
        let mut warnings = Vec::new();
        let mut channels = if red.is_some() && green.is_some() {
            vec![red, green, blue]
        } else if x.is_some() && y.is_some() && purpose == Purpose::Colours {
            vec![x, y, z]
        } else {
            let others: Vec<_> = self.channels.iter().filter(|(_, index)| Some(*index) != alpha).collect();
            let first = others.first().map(|(_, index)| *index);
            let grey = red.or(y).or(first).or(alpha);
            if let Some((word, _)) = others.iter().find(|(_, index)| Some(*index) == grey)
                && others.len() > 1
            {
                let name = joined(&self.name, word);
                let text = format!(
                    "of its channels {}, `{name}` was read",
                    list(&self.each_channel().collect::<Vec<_>>())
                );
                warnings.push(Notice::warning(text).with_remedy(Remedy::Layer));
            }
            vec![grey]
        };
        if alpha.is_some() {
            channels.push(alpha);
        }
        Selection { part: self.part, channels, warnings }
    }
}
