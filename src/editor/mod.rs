pub(crate) fn run(_: crate::project::Project) -> crate::fault::Result<()> { Ok(()) }
