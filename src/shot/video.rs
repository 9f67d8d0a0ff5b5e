//! MP4 and WebM, through the user's `ffmpeg`.
//!
//! It writes into a temporary folder, under a name of ours. So no name of the user's is among its arguments, and only a
//! video that it has finished takes the place of the old one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::diagnostic::Diagnostic;
use crate::files::Draft;
use crate::threads::{lock, require_wanted};

const PROGRAM: &str = "ffmpeg";
const VIDEO_FILE: &str = "video";
const LOG_FILE: &str = "log";
/// How often Cancel is looked for while the encoder finishes.
const POLL: Duration = Duration::from_millis(5);

/// The pictures are sRGB, so they have BT.709's primaries and sRGB's own curve. They are coded with BT.709's matrix in
/// limited range, as players assume of HD video. Left to itself, ffmpeg would use BT.601's and tag nothing.
const TO_YUV: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,format=yuv420p,\
                      setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
const COLOR_TAGS: &str = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Codec {
    H264,
    Vp9,
}

impl Codec {
    fn encoder(self) -> &'static str {
        match self {
            Self::H264 => "libx264",
            Self::Vp9 => "libvpx-vp9",
        }
    }

    /// Foam is all fine detail, so the quality is set high.
    fn arguments(self) -> &'static str {
        match self {
            Self::H264 => "-crf 16 -preset fast -movflags +faststart -f mp4",
            Self::Vp9 => "-crf 20 -b:v 0 -row-mt 1 -cpu-used 4 -f webm",
        }
    }

    /// H.264 has no odd sides with its colour at half resolution, and few players take it with any other.
    fn coded_size(self, size: [u32; 2]) -> [u32; 2] {
        size.map(|side| if self == Self::H264 { side.next_multiple_of(2) } else { side })
    }

    pub(super) fn note_on_size(self, size: [u32; 2]) -> Option<Diagnostic> {
        let [width, height] = Some(self.coded_size(size)).filter(|coded| *coded != size)?;
        Some(Diagnostic::note(format!(
            "an MP4 has even sides, so its edge is repeated to make it {width} × {height}"
        )))
    }
}

fn ffmpeg() -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(["-hide_banner", "-loglevel", "error"]);
    #[cfg(windows)]
    {
        /// Or the editor, which has no console, would have one opened for it.
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

/// Says how to get one, if there is no `ffmpeg` that can write this.
fn require_encoder(codec: Codec) -> Result<(), Diagnostic> {
    let cause = match ffmpeg().arg("-encoders").stdin(Stdio::null()).output() {
        Ok(listed)
            if String::from_utf8_lossy(&listed.stdout).split_whitespace().any(|it| it == codec.encoder()) =>
        {
            return Ok(());
        }
        Ok(_) => format!("the one on the PATH has no {}", codec.encoder()),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => "there is none on the PATH".into(),
        Err(cause) => format!("it cannot be started: {cause}"),
    };
    Err(Diagnostic::new(format!("a video needs ffmpeg, and {cause}")).help(
        "install it with `winget install Gyan.FFmpeg` on Windows, `brew install ffmpeg` on macOS or \
         `sudo apt-get install ffmpeg` on Debian and Ubuntu; or write numbered images, which need nothing",
    ))
}

/// Its version and which videos it can write, or why it can't.
pub(crate) fn describe_ffmpeg() -> String {
    let printed =
        ffmpeg().arg("-version").stdin(Stdio::null()).output().map(|it| it.stdout).unwrap_or_default();
    let version = String::from_utf8_lossy(&printed).split(' ').nth(2).unwrap_or_default().to_owned();
    match [Codec::H264, Codec::Vp9].into_iter().try_for_each(require_encoder) {
        Ok(()) => format!("{version}, which writes MP4 and WebM"),
        Err(fault) => format!("{}: {}", fault.message, fault.help.unwrap_or_default()),
    }
}

/// Ends its process when dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _already_ended = self.0.kill();
        let _nothing_to_learn = self.0.wait();
    }
}

pub(super) struct Encoder {
    /// First, so that it has let go of the folder before that is removed.
    process: Mutex<Running>,
    folder: tempfile::TempDir,
    draft: Draft,
}

impl Encoder {
    pub fn start(codec: Codec, path: &Path, size: [u32; 2], fps: f64) -> Result<Self, Diagnostic> {
        require_encoder(codec)?;
        let draft = Draft::begin(path)?;
        let ([width, height], [coded_width, coded_height]) = (size, codec.coded_size(size));
        let [right, bottom] = [coded_width - width, coded_height - height];
        let padding = match (right, bottom) {
            (0, 0) => String::new(),
            _ => format!(
                "pad={coded_width}:{coded_height},fillborders=right={right}:bottom={bottom}:mode=smear,"
            ),
        };
        let arguments = format!(
            "-xerror -f rawvideo -pixel_format rgba -video_size {width}x{height} -framerate {fps} -i pipe:0 \
             -vf {padding}{TO_YUV} {COLOR_TAGS} -c:v {} {} {VIDEO_FILE}",
            codec.encoder(),
            codec.arguments()
        );
        let start = || -> io::Result<_> {
            let folder = tempfile::Builder::new().prefix("spume-video-").tempdir()?;
            let mut command = ffmpeg();
            command.args(arguments.split_whitespace()).current_dir(&folder);
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(File::create(folder.path().join(LOG_FILE))?);
            Ok((Running(command.spawn()?), folder))
        };
        let (process, folder) =
            start().map_err(|cause| Diagnostic::new(format!("cannot start ffmpeg: {cause}")))?;
        Ok(Self { process: Mutex::new(process), folder, draft })
    }

    /// It waits while the encoder is behind.
    pub fn send(&self, pixels: &[u8]) -> Result<(), Diagnostic> {
        let Running(process) = &mut *lock(&self.process);
        match process.stdin.as_mut().map(|input| input.write_all(pixels)) {
            Some(Ok(())) => Ok(()),
            _ => {
                // Its input must be closed, or one that still runs would never end.
                drop(process.stdin.take());
                Err(self.failure(process.wait()))
            }
        }
    }

    fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.path().join(LOG_FILE)).unwrap_or_default())
            .trim()
            .to_owned()
    }

    fn failure(&self, status: io::Result<std::process::ExitStatus>) -> Diagnostic {
        let status = status.map_or_else(|cause| cause.to_string(), |status| status.to_string());
        let message = format!("ffmpeg failed ({status}), so no video was written\n{}", self.log());
        let folder = std::env::temp_dir();
        Diagnostic::new(message.trim_end())
            .help(format!("it needs room for the whole video in {}", folder.display()))
    }

    pub fn finish(self, is_cancelled: &AtomicBool) -> Result<(), Diagnostic> {
        drop(lock(&self.process).0.stdin.take());
        let status = loop {
            let ended = lock(&self.process).0.try_wait().transpose();
            require_wanted(is_cancelled)?;
            match ended {
                Some(status) => break status,
                None => std::thread::sleep(POLL),
            }
        };
        // Some releases of ffmpeg report a full disk, and then end as if all were well.
        if !status.as_ref().is_ok_and(|status| status.success()) || !self.log().is_empty() {
            return Err(self.failure(status));
        }
        self.draft
            .finish(|sink| io::copy(&mut File::open(self.folder.path().join(VIDEO_FILE))?, sink).map(drop))
    }
}
