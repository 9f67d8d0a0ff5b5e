//! GDAL's XML about a raster's first band: the GDAL_METADATA tag of a TIFF, and the `.aux.xml` file beside any image.

use glam::DVec2;
use roxmltree::{Document, Node};

use super::raster::Notice;
use super::survey::{Survey, Transform, Unit};
use super::text_table::{number_in, quoted};
use super::wkt;

/// Reads items such as `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
pub(super) fn read_tag(xml: &str, survey: &mut Survey, warnings: &mut Vec<Notice>) {
    let Some(document) = parse(xml, "its GDAL metadata", warnings) else { return };
    for item in document.root_element().children().filter(|item| item.attribute("sample") == Some("0")) {
        read_property(item.attribute("role").unwrap_or_default(), text_of(item), survey, warnings);
    }
}

/// Reads a `PAMDataset`. As in GDAL, what it states overrides the image's own tags.
pub(super) fn read_aux_file(xml: &str, survey: &mut Survey, warnings: &mut Vec<Notice>) {
    let Some(document) = parse(xml, "its .aux.xml file", warnings) else { return };
    let elements = || document.root_element().children();
    for element in elements() {
        match element.tag_name().name() {
            "SRS" => wkt::read(text_of(element), survey),
            "GeoTransform" => survey.transform = parse_transform(text_of(element)).or(survey.transform),
            _ => {}
        }
    }
    let is_first_band =
        |band: &Node| band.has_tag_name("PAMRasterBand") && band.attribute("band") == Some("1");
    for property in elements().filter(is_first_band).flat_map(|band| band.children()) {
        read_property(property.tag_name().name(), text_of(property), survey, warnings);
    }
}

pub(super) fn read_no_data(text: &str, survey: &mut Survey, warnings: &mut Vec<Notice>) {
    read_property("NoDataValue", text.trim(), survey, warnings);
}

fn parse<'a>(xml: &'a str, what: &str, warnings: &mut Vec<Notice>) -> Option<Document<'a>> {
    match Document::parse(xml) {
        Ok(document) => Some(document),
        Err(cause) => {
            warnings.push(Notice::warning(format!(
                "{what} is damaged, so any scale or unit in it is lost: {cause}"
            )));
            None
        }
    }
}

fn text_of<'a>(element: Node<'a, '_>) -> &'a str {
    element.text().unwrap_or_default().trim()
}

fn read_property(name: &str, value: &str, survey: &mut Survey, warnings: &mut Vec<Notice>) {
    if value.is_empty() {
        return;
    }
    let name = name.to_lowercase();
    match (name.as_str(), number_in(value), Unit::from_name(value)) {
        ("nodatavalue", Some(number), _) => survey.no_data = Some(number as f32),
        ("scale", Some(number), _) if number.is_normal() => survey.scale = Some(number),
        ("offset", Some(number), _) if number.is_finite() => survey.offset = Some(number),
        ("unittype", _, Some(unit)) => survey.height_unit = Some(unit),
        ("nodatavalue", ..) => warnings.push(not_understood("no-data value", value)),
        ("unittype", ..) => warnings.push(not_understood("height unit", value)),
        ("scale" | "offset", ..) => warnings.push(not_understood(&name, value)),
        _ => {}
    }
}

fn not_understood(what: &str, value: &str) -> Notice {
    Notice::warning(format!("its {what}, {}, is not understood and was ignored", quoted(value)))
}

fn parse_transform(text: &str) -> Option<Transform> {
    let numbers: Vec<f64> =
        text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?;
    let [east, column_east, row_east, north, column_north, row_north] = numbers[..] else { return None };
    Some(Transform {
        origin: DVec2::new(east, north),
        column_step: DVec2::new(column_east, column_north),
        row_step: DVec2::new(row_east, row_north),
    })
}
