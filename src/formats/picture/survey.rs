//! What a GIS file states beside its samples: their unit, the mark of a hole, and how its grid lies on the ground.
//!
//! The model is GDAL's: a height is `stored × scale + offset` in the height unit, and an affine transform leads from
//! a pixel to the map. Spume lays north along −Z and east along +X.

use glam::DVec2;

use super::raster::{Notice, Orientation};

/// A file that is no survey has the default, which states nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Survey {
    /// The stored number that marks a hole.
    pub no_data: Option<f32>,
    /// For each stored pixel, whether a mask or a missing tile makes it a hole. It is empty where none does.
    pub holes: Vec<bool>,
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    pub height_unit: Option<Unit>,
    /// Whether its vertical axis points down.
    pub holds_depths: bool,
    pub transform: Option<Transform>,
    pub map_unit: Option<MapUnit>,
}

/// From stored pixels to the map, whose x is east and whose y is north.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Transform {
    /// The outer corner of the first pixel.
    pub origin: DVec2,
    pub column_step: DVec2,
    pub row_step: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MapUnit {
    Degrees,
    /// Metres at the equator, which cover less ground towards the poles.
    WebMercator,
    Metres(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Unit {
    pub plural: &'static str,
    pub metres: f64,
}

pub(super) const METRE: Unit = Unit { plural: "metres", metres: 1.0 };
pub(super) const FOOT: Unit = Unit { plural: "feet", metres: 0.3048 };
pub(super) const US_SURVEY_FOOT: Unit = Unit { plural: "US survey feet", metres: 1200.0 / 3937.0 };
pub(super) const BRITISH_FOOT: Unit = Unit { plural: "British feet", metres: 0.304_800_749_1 };

/// Each unit, its EPSG code, and its names in lower case without spaces or punctuation.
const UNITS: [(Unit, u16, &[&str]); 10] = [
    (METRE, 9001, &["m", "metre", "metres", "meter", "meters"]),
    (FOOT, 9002, &["ft", "foot", "feet", "internationalfoot", "footintl"]),
    (US_SURVEY_FOOT, 9003, &["ussurveyfoot", "ussurveyfeet", "usft", "ftus", "footus", "usfoot", "usfeet"]),
    (BRITISH_FOOT, 9095, &["britishfoot1936"]),
    (Unit { plural: "Clarke's feet", metres: 0.304_797_265_4 }, 9005, &["clarkesfoot"]),
    (Unit { plural: "fathoms", metres: 1.8288 }, 9014, &["fath", "fathom", "fathoms"]),
    (
        Unit { plural: "kilometres", metres: 1000.0 },
        9036,
        &["km", "kilometre", "kilometres", "kilometer", "kilometers"],
    ),
    (
        Unit { plural: "decimetres", metres: 0.1 },
        0,
        &["dm", "decimetre", "decimetres", "decimeter", "decimeters"],
    ),
    (
        Unit { plural: "centimetres", metres: 0.01 },
        1033,
        &["cm", "centimetre", "centimetres", "centimeter", "centimeters"],
    ),
    (
        Unit { plural: "millimetres", metres: 0.001 },
        1025,
        &["mm", "millimetre", "millimetres", "millimeter", "millimeters"],
    ),
];

/// Of the WGS 84 ellipsoid.
const EQUATORIAL_RADIUS_M: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

/// Cells that are smaller than this, in a file that names no unit, are more likely 2 km than 2 cm.
const LARGEST_CELL_IN_DEGREES: f64 = 0.02;
/// A grid that is turned from north by less than this is not worth a warning.
const LEAST_TURN_DEGREES: f64 = 0.05;

impl Unit {
    pub fn from_epsg(code: u16) -> Option<Self> {
        // GeoTIFF keeps 0 for "undefined", and the table for a unit that has no code.
        if code == 0 {
            return None;
        }
        UNITS.iter().find(|(_, known, _)| *known == code).map(|(unit, ..)| *unit)
    }

    pub fn from_size(metres: f64) -> Self {
        /// Tells the kinds of foot apart, which differ by a few parts in ten million.
        const TOLERANCE: f64 = 1e-7;
        let known = UNITS.iter().find(|(unit, ..)| (unit.metres / metres - 1.0).abs() < TOLERANCE);
        known.map_or(Self { plural: "a unit of its own", metres }, |(unit, ..)| *unit)
    }

    pub fn from_name(name: &str) -> Option<Self> {
        let plain: String = name.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
        UNITS.iter().find(|(.., names)| names.contains(&plain.as_str())).map(|(unit, ..)| *unit)
    }
}

impl Transform {
    pub fn north_up(north_west: DVec2, cell: DVec2) -> Self {
        Self { origin: north_west, column_step: DVec2::new(cell.x, 0.0), row_step: DVec2::new(0.0, -cell.y) }
    }

    pub fn spans_an_area(&self) -> bool {
        self.origin.is_finite() && self.column_step.perp_dot(self.row_step).is_normal()
    }

    /// The quarter turn or mirror that comes nearest to north up.
    pub fn orientation(&self) -> Orientation {
        let transposes = self.column_step.x.abs() < self.column_step.y.abs();
        let [rightwards, downwards] = self.steps(transposes);
        Orientation { transposes, reverses_columns: rightwards.x < 0.0, reverses_rows: downwards.y > 0.0 }
    }

    fn steps(&self, transposes: bool) -> [DVec2; 2] {
        if transposes { [self.row_step, self.column_step] } else { [self.column_step, self.row_step] }
    }
}

impl Survey {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Tells the artist how much ground a raster of this stored size covers, and how far it is turned from north.
    pub fn placement(&self, stored_size: [usize; 2]) -> Vec<Notice> {
        let Some(transform) = &self.transform else { return Vec::new() };
        let (unit, guess) = match self.map_unit {
            Some(stated) => (stated, ""),
            None if looks_like_degrees(transform) => (MapUnit::Degrees, ", if its coordinates are degrees"),
            None => (MapUnit::Metres(1.0), ", if its coordinates are metres"),
        };
        let diagonal =
            transform.column_step * stored_size[0] as f64 + transform.row_step * stored_size[1] as f64;
        let metres_per_unit = unit.metres_at(transform.origin + diagonal / 2.0);

        let orientation = transform.orientation();
        let [columns, rows] = orientation.upright_size(stored_size);
        let [rightwards, downwards] =
            transform.steps(orientation.transposes).map(|step| step * metres_per_unit);
        let width = to_hundredths(rightwards.length() * columns as f64);
        let length = to_hundredths(downwards.length() * rows as f64);
        let mut warnings = vec![Notice::note(format!("it covers {width} × {length} m of ground{guess}"))];

        let clockwise = (-rightwards.y / rightwards.x).atan().to_degrees();
        if clockwise.abs() >= LEAST_TURN_DEGREES {
            warnings.push(Notice::warning(format!(
                "its rows do not run due east: a rotation of {}° puts north along −Z",
                to_hundredths(clockwise)
            )));
        }
        warnings
    }
}

impl MapUnit {
    /// The metres of ground in one unit eastwards, and in one northwards.
    fn metres_at(self, place: DVec2) -> DVec2 {
        match self {
            Self::Metres(metres) => DVec2::splat(metres),
            Self::Degrees => metres_per_radian(place.y.to_radians()) * 1f64.to_radians(),
            Self::WebMercator => {
                let latitude = (place.y / EQUATORIAL_RADIUS_M).sinh().atan();
                metres_per_radian(latitude) * DVec2::new(1.0, latitude.cos()) / EQUATORIAL_RADIUS_M
            }
        }
    }
}

/// Of longitude and of latitude, from the ellipsoid's two radii of curvature.
fn metres_per_radian(latitude: f64) -> DVec2 {
    let flatness = 1.0 - ECCENTRICITY_SQUARED * latitude.sin().powi(2);
    let prime_vertical = EQUATORIAL_RADIUS_M / flatness.sqrt();
    let meridional = prime_vertical * (1.0 - ECCENTRICITY_SQUARED) / flatness;
    DVec2::new(prime_vertical * latitude.cos(), meridional)
}

fn looks_like_degrees(transform: &Transform) -> bool {
    let cell = transform.column_step.length();
    // A model of a flume or a tank has small cells too, but it starts at 0.
    let starts_at_zero = transform.origin.x.abs() <= cell;
    let is_on_the_globe = transform.origin.x.abs() <= 360.0 && transform.origin.y.abs() <= 91.0;
    cell < LARGEST_CELL_IN_DEGREES && is_on_the_globe && !starts_at_zero
}

fn to_hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
