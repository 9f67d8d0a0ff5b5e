//! The editor's colours.

use egui::Color32;

use crate::diagnostic::Severity;
use crate::library::{Library, PortType};

pub(super) const CANVAS: Color32 = Color32::from_rgb(25, 26, 29);
pub(super) const PANEL: Color32 = Color32::from_rgb(37, 38, 42);
pub(super) const SELECTED: Color32 = Color32::from_rgb(132, 206, 255);
pub(super) const ERROR: Color32 = Color32::from_rgb(255, 128, 120);
pub(super) const WARNING: Color32 = Color32::from_rgb(240, 196, 96);
pub(super) const KEY: Color32 = Color32::from_rgb(255, 178, 72);
pub(super) const TEXT: Color32 = Color32::from_gray(222);
pub(super) const FAINT_TEXT: Color32 = Color32::from_gray(160);
pub(super) const FAULTY_NODE: Color32 = Color32::from_rgb(150, 44, 44);

pub(super) fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.visuals.panel_fill = PANEL;
        style.visuals.window_fill = style.visuals.panel_fill;
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(190);
        style.visuals.extreme_bg_color = CANVAS;
        style.visuals.selection.bg_fill = Color32::from_rgb(38, 92, 128);
        style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(205);
        style.text_styles.insert(egui::TextStyle::Small, egui::FontId::proportional(11.0));
        // A caret that blinks would have the whole window drawn twice a second.
        style.visuals.text_cursor.blink = false;
        style.visuals.slider_trailing_fill = true;
        style.interaction.selectable_labels = false;
        style.spacing.button_padding = egui::vec2(6.0, 2.0);
    });
}

pub(super) fn severity_color(severity: Severity) -> Color32 {
    match severity {
        Severity::Error => ERROR,
        Severity::Warning => WARNING,
        Severity::Note => FAINT_TEXT,
    }
}

pub(super) fn port_color(port_type: &PortType, library: &Library) -> Color32 {
    match port_type {
        PortType::Vec2 => Color32::from_rgb(122, 200, 130),
        PortType::Vec3 => Color32::from_rgb(160, 140, 232),
        PortType::Color => Color32::from_rgb(226, 218, 110),
        PortType::Interface(name) => {
            let declared = library
                .interface(name)
                .ok()
                .and_then(|found| Color32::from_hex(found.color.as_deref()?).ok());
            declared.unwrap_or(Color32::from_rgb(96, 200, 200))
        }
        _ => Color32::from_gray(190),
    }
}
