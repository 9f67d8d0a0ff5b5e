//! An Open Job Description template, of the specification `jobtemplate-2023-09`.
//!
//! A command's arguments are format strings, which have no way to escape `{{`. A parameter's value is not one, and is put
//! in as it is. So all text that comes from a user is a parameter.

use std::io::{self, Write};

use crate::diagnostic::Diagnostic;

pub(crate) const FIRST_LINE: &str = "# Written by `spume farm`.";

// The specification's limits.
pub(crate) const MAX_TASKS: usize = 1024;
const MAX_PARAMETERS: usize = 50;
const MAX_VALUE_LENGTH: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub(crate) enum DataFlow {
    In,
    Out,
    InOut,
}

struct Parameter {
    name: String,
    value: String,
    /// `None` for plain text.
    folder: Option<DataFlow>,
}

#[derive(Default)]
pub(crate) struct Template {
    parameters: Vec<Parameter>,
}

/// It waits for the step before it.
pub(crate) struct Step {
    pub name: &'static str,
    pub arguments: Vec<String>,
    /// Parameters with a value for each task. With none, it is one task.
    pub tasks: Vec<(&'static str, Vec<String>)>,
}

/// A JSON string is a YAML one too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl Template {
    /// Returns the format string that stands for the text.
    pub fn text(&mut self, name: &str, value: &str) -> Result<String, Diagnostic> {
        self.add(Parameter { name: name.into(), value: value.into(), folder: None })
    }

    /// The same for a folder, whose path starts from the template's.
    pub fn folder(&mut self, name: &str, path: &str, flow: DataFlow) -> Result<String, Diagnostic> {
        self.add(Parameter { name: name.into(), value: path.into(), folder: Some(flow) })
    }

    fn add(&mut self, parameter: Parameter) -> Result<String, Diagnostic> {
        let Parameter { name, value, .. } = &parameter;
        if self.parameters.len() == MAX_PARAMETERS {
            let message = format!("a job is limited to {MAX_PARAMETERS} parameters");
            return Err(Diagnostic::new(message).help("save the settings in the graph"));
        }
        if value.chars().count() > MAX_VALUE_LENGTH || value.contains(char::is_control) {
            return Err(Diagnostic::new(format!(
                "a job cannot hold {value:?}: its text is limited to {MAX_VALUE_LENGTH} letters on one line"
            )));
        }
        let reference = format!("{{{{Param.{name}}}}}");
        self.parameters.push(parameter);
        Ok(reference)
    }

    pub fn write(&self, sink: &mut dyn Write, name: &str, command: &str, steps: &[Step]) -> io::Result<()> {
        writeln!(sink, "{FIRST_LINE}\nspecificationVersion: jobtemplate-2023-09\nname: {}", quoted(name))?;
        writeln!(sink, "parameterDefinitions:")?;
        for Parameter { name, value, folder } in &self.parameters {
            writeln!(sink, "  - name: {name}\n    default: {}", quoted(value))?;
            match folder.map(|flow| format!("{flow:?}").to_uppercase()) {
                Some(flow) => {
                    writeln!(sink, "    type: PATH\n    objectType: DIRECTORY\n    dataFlow: {flow}")?
                }
                None => writeln!(sink, "    type: STRING")?,
            }
        }
        writeln!(sink, "steps:")?;
        for (index, step) in steps.iter().enumerate() {
            writeln!(sink, "  - name: {}", step.name)?;
            if let Some(before) = index.checked_sub(1) {
                writeln!(sink, "    dependencies:\n      - dependsOn: {}", steps[before].name)?;
            }
            step.write_tasks(sink)?;
            writeln!(
                sink,
                "    script:\n      actions:\n        onRun:\n          command: {}",
                quoted(command)
            )?;
            writeln!(sink, "          args:")?;
            step.arguments
                .iter()
                .try_for_each(|argument| writeln!(sink, "            - {}", quoted(argument)))?;
        }
        Ok(())
    }
}

impl Step {
    fn write_tasks(&self, sink: &mut dyn Write) -> io::Result<()> {
        if self.tasks.is_empty() {
            return Ok(());
        }
        writeln!(sink, "    parameterSpace:\n      taskParameterDefinitions:")?;
        for (name, values) in &self.tasks {
            let values = Vec::from_iter(values.iter().map(|value| quoted(value))).join(", ");
            writeln!(sink, "        - name: {name}\n          type: STRING\n          range: [{values}]")?;
        }
        // Brackets pair the values up, where a task would otherwise be made of every combination.
        writeln!(
            sink,
            "      combination: \"({})\"",
            Vec::from_iter(self.tasks.iter().map(|it| it.0)).join(", ")
        )
    }
}
