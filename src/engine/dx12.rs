//! Finds out whether DirectX 12 builds shaders with FXC, which is many times slower than DXC.
//!
//! wgpu uses DXC if Windows can load `dxcompiler.dll`. If not it falls back to FXC, and has no way to say so.

use std::sync::OnceLock;

use wgpu::{Backend, Backends, Dx12Compiler};

use crate::diagnostic::Diagnostic;

/// The warning for an adapter of this backend, if it needs one. It is logged the first time that it is given.
pub(super) fn warn_of_slow_compiler(backend: Backend) -> Option<Diagnostic> {
    static WARNING: OnceLock<Option<Diagnostic>> = OnceLock::new();
    let warning = WARNING.get_or_init(|| {
        let warning = slow_compiler_warning(backend, &Dx12Compiler::default().with_env(), can_load_dxc)?;
        log::warn!("{}: {}", warning.message, warning.help.as_deref().unwrap_or_default());
        Some(warning)
    });
    warning.clone()
}

fn slow_compiler_warning(
    backend: Backend,
    requested: &Dx12Compiler,
    can_load_dxc: impl FnOnce() -> bool,
) -> Option<Diagnostic> {
    if backend != Backend::Dx12 {
        return None;
    }
    let remedy = match requested {
        Dx12Compiler::Fxc => "unset WGPU_DX12_COMPILER, and put",
        Dx12Compiler::Auto if !can_load_dxc() => "put",
        Dx12Compiler::Auto | Dx12Compiler::DynamicDxc { .. } | Dx12Compiler::StaticDxc => return None,
    };
    let warning =
        Diagnostic::warning("shaders will build slowly, because DirectX 12 is using its old compiler, FXC");
    Some(warning.help(format!(
        "{remedy} dxcompiler.dll beside spume.exe or in a folder on PATH; \
         it comes from https://github.com/microsoft/DirectXShaderCompiler/releases"
    )))
}

/// An instance that insists on DXC looks for the same file in the same way, and has no adapters without it.
fn can_load_dxc() -> bool {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = Backends::DX12;
    descriptor.flags = wgpu::InstanceFlags::empty();
    descriptor.backend_options.dx12.shader_compiler = Dx12Compiler::default_dynamic_dxc();
    let adapters = pollster::block_on(wgpu::Instance::new(descriptor).enumerate_adapters(Backends::DX12));
    !adapters.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn must_not_ask() -> bool {
        panic!("looking for DXC costs a second instance, and the answer is not needed");
    }

    #[test]
    fn falling_back_to_fxc_says_where_dxc_goes() {
        let warning = slow_compiler_warning(Backend::Dx12, &Dx12Compiler::Auto, || false).unwrap();
        assert!(warning.message.contains("slowly"));
        assert!(warning.help.unwrap().starts_with("put dxcompiler.dll beside spume.exe"));
    }

    #[test]
    fn asking_for_fxc_names_the_variable() {
        let warning = slow_compiler_warning(Backend::Dx12, &Dx12Compiler::Fxc, must_not_ask).unwrap();
        assert!(warning.help.unwrap().contains("WGPU_DX12_COMPILER"));
    }

    #[test]
    fn dxc_and_other_backends_need_no_warning() {
        assert_eq!(slow_compiler_warning(Backend::Dx12, &Dx12Compiler::Auto, || true), None);
        assert_eq!(
            slow_compiler_warning(Backend::Dx12, &Dx12Compiler::default_dynamic_dxc(), must_not_ask),
            None
        );
        assert_eq!(slow_compiler_warning(Backend::Vulkan, &Dx12Compiler::Auto, must_not_ask), None);
        assert_eq!(slow_compiler_warning(Backend::Metal, &Dx12Compiler::Fxc, must_not_ask), None);
    }
}
