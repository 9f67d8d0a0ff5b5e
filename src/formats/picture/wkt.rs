//! The units of a coordinate system in well-known text, as OGC 01-009 and Esri write it. Nothing else in it matters here.

use super::survey::{MapUnit, Survey, Unit};

const VERTICAL_KEYWORDS: [&str; 2] = ["VERT_CS[", "VERTCS["];
const WEB_MERCATOR_NAMES: [&str; 2] = ["PSEUDO-MERCATOR", "WEB_MERCATOR"];
/// OGC's way and Esri's of saying that the vertical axis points down.
const DOWNWARD_MARKS: [&str; 2] = [",DOWN]", "\"DIRECTION\",-1"];

pub(super) fn read(text: &str, survey: &mut Survey) {
    let text: String = text.to_uppercase().split_whitespace().collect();
    let vertical_start = VERTICAL_KEYWORDS.iter().find_map(|keyword| text.find(keyword));
    let (horizontal, vertical) = text.split_at(vertical_start.unwrap_or(text.len()));

    if WEB_MERCATOR_NAMES.iter().any(|name| horizontal.contains(name)) {
        survey.map_unit = Some(MapUnit::WebMercator);
    } else if horizontal.contains("PROJCS[") || horizontal.contains("LOCAL_CS[") {
        // The unit of the projection follows the degrees of the system that it projects.
        survey.map_unit = last_unit_size(horizontal).map(MapUnit::Metres);
    } else if horizontal.contains("GEOGCS[") {
        survey.map_unit = Some(MapUnit::Degrees);
    }

    if let Some(metres) = last_unit_size(vertical) {
        survey.height_unit = Some(Unit::from_size(metres));
        survey.holds_depths = DOWNWARD_MARKS.iter().any(|mark| vertical.contains(mark));
    }
}

/// The number in the last `UNIT["Foot",0.3048]`.
fn last_unit_size(text: &str) -> Option<f64> {
    let (_, unit) = text.rsplit_once("UNIT[\"")?;
    let (_, after_name) = unit.split_once("\",")?;
    let size: f64 = after_name.split([',', ']']).next()?.parse().ok()?;
    (size.is_finite() && size > 0.0).then_some(size)
}
