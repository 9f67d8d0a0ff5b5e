//! `spume farm`

use std::path::{Path, PathBuf};

use super::arguments::OneGraph;
use super::frames::Frames;
use super::render::Picture;
use super::{Failure, Outcome, print, say};
use crate::compile::{Compiler, Target};
use crate::diagnostic::Diagnostic;
use crate::files::{folder_of, require_replaceable, resolved, write_atomically};
use crate::formats::job_template::{self, DataFlow, Step, Template};
use crate::graph::{Tier, Value};
use crate::project::{path_from, type_of_input};
use crate::shot::{Format, Shot};
use crate::text::as_file_name;

#[derive(clap::Args)]
pub(super) struct Farm {
    #[command(flatten)]
    graph: OneGraph,
    /// The Open Job Description template to write
    #[arg(short, long, value_name = "JOB.yaml")]
    output: PathBuf,
    /// Where the job writes its frames: a .png, .jpg or .exr with #### in its name
    #[arg(long, value_name = "FILE")]
    frames_to: PathBuf,
    /// How many frames each task renders
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = clap::value_parser!(u32).range(1..))]
    frames_a_task: u32,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    frames: Frames,
}

/// A template, and the folder that its paths start from.
struct Job<'a> {
    template: Template,
    folder: &'a Path,
    notes: Vec<Diagnostic>,
}

impl Job<'_> {
    /// A farm copies and maps only what lies within the template's folder. Anything else keeps its whole path.
    fn folder(&mut self, name: &str, folder: &Path, flow: DataFlow) -> Result<String, Diagnostic> {
        if resolved(folder).starts_with(resolved(self.folder)) {
            let path = Some(path_from(self.folder, folder)).filter(|path| !path.is_empty());
            return self.template.folder(name, path.as_deref().unwrap_or("."), flow);
        }
        let whole = resolved(folder).display().to_string();
        let note = Diagnostic::note(format!(
            "{whole} is outside the job's folder, so every machine must have it at that path"
        ));
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
        self.template.text(name, &whole)
    }

    fn file(&mut self, name: &str, file: &Path, flow: DataFlow) -> Result<String, Diagnostic> {
        let folder = self.folder(&format!("{name}Folder"), folder_of(file), flow)?;
        Ok(format!(
            "{folder}/{}",
            self.template.text(name, &file.file_name().unwrap_or_default().to_string_lossy())?
        ))
    }
}

impl Farm {
    pub fn run(self) -> Outcome {
        let (shot, format) = self.picture.shot(&self.frames_to, &self.frames)?;
        if matches!(format, Format::Video(_)) {
            return Err(Failure::Usage(
                "tasks cannot share one video, so --frames-to must name numbered images".into(),
            ));
        }
        let tasks = shot.frames.len().div_ceil(self.frames_a_task as usize);
        if tasks > job_template::MAX_TASKS {
            let limit = job_template::MAX_TASKS;
            return Err(Failure::Usage(format!(
                "{tasks} tasks are over the limit of {limit}; raise --frames-a-task"
            )));
        }
        require_replaceable(&self.output, job_template::FIRST_LINE.as_bytes(), "a job that Spume wrote")?;

        let mut job =
            Job { template: Template::default(), folder: folder_of(&self.output), notes: Vec::new() };
        let title = job.template.text("Title", &as_file_name(&self.graph.project().title()))?;
        let program = job.template.text("Spume", "spume")?;
        let shared = self.shared_arguments(&mut job, &shot)?;
        let stem = as_file_name(&self.output.file_stem().unwrap_or_default().to_string_lossy());
        let snapshots =
            job.folder("Snapshots", &job.folder.join(format!("{stem}_snapshots")), DataFlow::InOut)?;
        let frames_to = job.file("Frames", &self.frames_to, DataFlow::Out)?;

        let chunks: Vec<_> = shot.frames.chunks(self.frames_a_task as usize).collect();
        let times = Vec::from_iter(chunks.iter().map(|chunk| chunk[0].seconds.to_string())).join(",");
        let mut simulate =
            vec!["snapshot".into(), format!("--time={times}"), format!("--output={snapshots}/####.snapshot")];
        for (file, number) in self.frames.snapshots.files.iter().zip(1..) {
            simulate.push(format!("--snapshot={}", job.file(&format!("Start{number}"), file, DataFlow::In)?));
        }
        let mut render = vec![
            "render".into(),
            "--range={{Task.Param.Range}}".into(),
            format!("--snapshot={snapshots}/{{{{Task.Param.Snapshot}}}}.snapshot"),
            format!("--output={frames_to}"),
        ];
        render.extend(self.picture_arguments(&shot));

        let ranges =
            chunks.iter().map(|chunk| format!("{}..{}", chunk[0].number, chunk[0].number + chunk.len()));
        let numbers = (0..chunks.len()).map(|number| format!("{number:04}"));
        let steps = [
            Step { name: "Simulate", arguments: [simulate, shared.clone()].concat(), tasks: Vec::new() },
            Step {
                name: "Render",
                arguments: [render, shared].concat(),
                tasks: vec![("Range", ranges.collect()), ("Snapshot", numbers.collect())],
            },
        ];
        write_atomically(&self.output, |sink| {
            job.template.write(sink, &format!("Spume {title}"), &program, &steps)
        })?;
        job.notes.iter().for_each(say);
        print(self.output.display())
    }

    /// Those that say which graph to run. It is compiled here, so that a fault is found before the farm finds it.
    fn shared_arguments(&self, job: &mut Job, shot: &Shot) -> Result<Vec<String>, Failure> {
        let project = self.graph.project();
        let library = project.library()?;
        let graph = project.read(&library)?;
        job.notes
            .extend(Compiler::new(library.clone()).compile(&graph, &Target::picture(shot.size))?.warnings);

        let mut arguments = vec![format!("--start={}", self.frames.start)];
        let tier = self.graph.sources.tier;
        arguments.extend(Tier::LOWER.contains(&tier).then(|| format!("--tier={}", tier.name())));
        for (folder, number) in self.graph.sources.libraries.iter().zip(1..) {
            arguments.push(format!(
                "--library={}",
                job.folder(&format!("Library{number}"), folder, DataFlow::In)?
            ));
        }
        for ((name, text), number) in self.graph.sources.settings.iter().zip(1..) {
            let names_file = type_of_input(&graph, &library, name).is_some_and(|it| it.is_path());
            let setting = match Value::from_argument(text) {
                // It starts from the current folder, which a task does not share.
                Value::Text(file) if names_file && !file.is_empty() => {
                    let file = job.file(&format!("Setting{number}File"), Path::new(&file), DataFlow::In)?;
                    format!("{}={file}", job.template.text(&format!("Setting{number}"), name)?)
                }
                _ => job.template.text(&format!("Setting{number}"), &format!("{name}={text}"))?,
            };
            arguments.push(format!("--set={setting}"));
        }
        let named = match self.graph.graph.is_file() {
            true => job.file("Graph", &self.graph.graph, DataFlow::In)?,
            false => job.template.text("Graph", &project.title())?,
        };
        arguments.extend(["--".into(), named]);
        Ok(arguments)
    }

    fn picture_arguments(&self, shot: &Shot) -> Vec<String> {
        let [width, height] = shot.size;
        let mut arguments = vec![
            format!("--time={}", self.picture.time.unwrap_or(self.frames.start)),
            format!("--frames={}", self.frames.frames.unwrap_or(1)),
            format!("--fps={}", shot.fps),
            format!("--size={width}x{height}"),
            format!("--samples={}", shot.samples),
            format!("--shutter={}", shot.shutter),
        ];
        arguments.extend(shot.has_layers.then(|| "--layers".into()));
        arguments
    }
}
