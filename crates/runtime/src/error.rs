//! Why a call was refused.

/// Why a call was refused. Unless the GPU itself has failed, the player runs on as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// One of an export's files is missing or unreadable.
    #[error("cannot read {file}: {cause}")]
    Unreadable {
        /// The file's name.
        file: String,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A file has been cut short or edited, or is not what it should be.
    #[error("{file} is damaged: {cause}")]
    Damaged {
        /// The file's name, or "the snapshot".
        file: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A later release of Spume wrote the file.
    #[error(
        "{file} has format version {found}, which is newer than this release's {supported}: update Spume"
    )]
    NewerFormat {
        /// The file's name, or "the snapshot".
        file: String,
        /// The file's version.
        found: u64,
        /// The newest that this release reads.
        supported: u64,
    },
    /// The export has no parameter of this name.
    #[error("there is no parameter `{0}`")]
    UnknownParameter(String),
    /// The output was not named with `--output` when the graph was exported.
    #[error("the export has no output `{name}`; it has {exported}")]
    UnknownOutput {
        /// What was asked for.
        name: String,
        /// The names that it does have.
        exported: String,
    },
    /// A value is not finite, is out of bounds, or has the wrong type.
    #[error("{subject}: {cause}")]
    InvalidValue {
        /// The parameter or argument.
        subject: String,
        /// What is wrong with the value.
        cause: String,
    },
    /// The change would take other shaders or passes than were exported.
    #[error("{0}")]
    NeedsExport(String),
    /// The snapshot is of another graph or release, or the state cannot be saved.
    #[error("the snapshot cannot be used: {0}")]
    Snapshot(String),
    /// A texture or a buffer is over the device's limits, or its memory is full.
    #[error("the GPU cannot hold `{resource}`: {cause}")]
    TooLarge {
        /// Its node and name.
        resource: String,
        /// The limit, or what wgpu said.
        cause: String,
    },
    /// The device refused a pass, or has been lost.
    #[error("{subject}: {cause}")]
    Gpu {
        /// The pass or resource.
        subject: String,
        /// What wgpu said.
        cause: String,
    },
    /// The image, mesh or cache behind a node could not be read.
    #[error("{0}")]
    Data(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    pub(crate) fn invalid(subject: impl ToString, cause: impl ToString) -> Self {
        Self::InvalidValue { subject: subject.to_string(), cause: cause.to_string() }
    }

    pub(crate) fn damaged(file: impl ToString, cause: impl ToString) -> Self {
        Self::Damaged { file: file.to_string(), cause: cause.to_string() }
    }

    pub(crate) fn gpu(subject: impl ToString, cause: impl ToString) -> Self {
        Self::Gpu { subject: subject.to_string(), cause: cause.to_string() }
    }
}

pub(crate) fn require_finite(subject: &str, numbers: &[f32]) -> Result<(), Error> {
    match numbers.iter().find(|number| !number.is_finite()) {
        Some(number) => Err(Error::invalid(subject, format!("{number} is not finite"))),
        None => Ok(()),
    }
}
