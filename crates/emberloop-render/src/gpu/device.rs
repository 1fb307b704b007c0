//! Finding a GPU, and noticing when it is lost.

use super::backend::Backend;
#[cfg(target_arch = "wasm32")]
use super::backend::webgl;
#[cfg(feature = "gpu")]
use super::backend::wgpu::{Device, WgpuBackend};
#[cfg(feature = "gpu")]
use super::limits;
use std::sync::{Arc, OnceLock};

/// Why the GPU cannot draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GpuError(pub(super) String);

impl std::fmt::Display for GpuError {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for GpuError {}

/// Which adapters will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adapter {
    /// Only a real GPU.
    Hardware,
    /// Also a driver that draws on the processor.
    Any,
}

/// An open device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub(super) link: Link,
    /// The adapter's name, and its interface's.
    names: (String, &'static str),
    is_software: bool,
    max_side: u32,
    has_compute: bool,
    /// The first thing that went wrong.
    failure: Arc<OnceLock<GpuError>>,
}

#[derive(Clone)]
pub(super) enum Link {
    #[cfg(feature = "gpu")]
    Wgpu(Device),
    #[cfg(target_arch = "wasm32")]
    WebGl(webgl::Context),
}

impl Gpu {
    /// Opens the best adapter of `instance` that can draw on `surface`.
    #[cfg(feature = "gpu")]
    pub(super) async fn request(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'static>>,
        wanted: Adapter,
    ) -> Result<Self, GpuError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(|_| no_adapter())?;
        let info = adapter.get_info();
        if wanted == Adapter::Hardware && is_software(&info) {
            return Err(GpuError(format!("the only adapter, {}, draws in software", info.name)));
        }
        let flags = adapter.get_downlevel_capabilities().flags;
        #[cfg(not(target_arch = "wasm32"))]
        if binds_wrongly(&info, flags) {
            let wgpu::AdapterInfo { name, driver_info, .. } = info;
            let cause = format!("cannot draw images through OpenGL {driver_info}");
            return Err(GpuError(format!("{name} {cause}; it needs Vulkan or OpenGL 4.2")));
        }
        let (required_limits, has_compute) = limits::wanted(adapter.limits(), flags);
        let max_side = required_limits.max_texture_dimension_2d;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = limits::with_known_limits(|| adapter.request_device(&descriptor))
            .await
            .map_err(|error| GpuError(format!("{} cannot be opened: {error}", info.name)))?;

        let failure = Arc::new(OnceLock::new());
        let (on_loss, on_error) = (failure.clone(), failure.clone());
        device.set_device_lost_callback(move |_, _| {
            on_loss.get_or_init(|| GpuError("the GPU device was lost".into()));
        });
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| GpuError(format!("the GPU failed: {error}")));
        }));
        let interface = match info.backend {
            wgpu::Backend::Vulkan => "Vulkan",
            wgpu::Backend::Metal => "Metal",
            wgpu::Backend::Dx12 => "Direct3D 12",
            wgpu::Backend::BrowserWebGpu => "WebGPU",
            _ => "OpenGL",
        };
        let (link, is_software) =
            (Link::Wgpu(Device { adapter, device, queue }), is_software(&info));
        Ok(Self {
            link,
            names: (info.name, interface),
            is_software,
            max_side,
            has_compute,
            failure,
        })
    }

    #[cfg(target_arch = "wasm32")]
    pub(super) fn webgl(canvas: &web_sys::wasm_bindgen::JsValue) -> Result<Self, GpuError> {
        let (context, max_side, name) = webgl::open(canvas).ok_or_else(no_adapter)?;
        let (link, is_software) = (
            Link::WebGl(context),
            ["SwiftShader", "llvmpipe"].iter().any(|known| name.contains(known)),
        );
        Ok(Self {
            link,
            names: (name, "WebGL2"),
            is_software,
            max_side,
            has_compute: false,
            failure: Arc::default(),
        })
    }

    pub(super) fn new_backend(&self) -> Box<dyn Backend> {
        match self.link.clone() {
            #[cfg(feature = "gpu")]
            Link::Wgpu(device) => Box::new(WgpuBackend::new(device)),
            #[cfg(target_arch = "wasm32")]
            Link::WebGl(context) => Box::new(webgl::WebGl::new(context, self.clone())),
        }
    }

    #[cfg(target_arch = "wasm32")]
    pub(super) fn fail(&self, error: GpuError) {
        self.failure.get_or_init(|| error);
    }

    /// Opens a GPU with no window.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn open(wanted: Adapter) -> Result<Self, GpuError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle;
        try_backends(wanted, descriptor, |instance| {
            pollster::block_on(Self::request(&instance, None, wanted))
        })
    }

    /// This device, kept to WebGL2's least: textures of 2,048 pixels and no compute shaders.
    pub fn as_weakest(&self) -> Self {
        Self { max_side: 2048, has_compute: false, ..self.clone() }
    }

    /// The adapter and its interface, marked if it draws in software.
    pub fn name(&self) -> String {
        let software = if self.is_software() { ", software" } else { "" };
        let (name, interface) =
            (if self.names.0.is_empty() { "GPU" } else { &self.names.0 }, self.names.1);
        format!("{name} ({interface}{software})")
    }

    /// Whether it draws on the processor.
    pub fn is_software(&self) -> bool {
        self.is_software
    }

    /// Whether it runs compute shaders.
    pub fn has_compute(&self) -> bool {
        self.has_compute
    }

    /// The most pixels along a texture's side.
    pub fn max_side(&self) -> u32 {
        self.max_side
    }

    /// Fails once the device is lost or has reported an error.
    pub fn check(&self) -> Result<(), GpuError> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// Loses the device as a driver reset would, to test recovery.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn lose(&self) {
        let Link::Wgpu(link) = &self.link;
        link.device.destroy();
        self.wait();
    }

    /// Waits until the GPU has done all that it was sent.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn wait(&self) {
        let Link::Wgpu(link) = &self.link;
        // A failure reaches `check`.
        let _ = link.device.poll(wgpu::PollType::wait_indefinitely());
    }

    pub(super) fn check_size(&self, width: u32, height: u32) -> Result<(), GpuError> {
        if width.max(height) <= self.max_side {
            return Ok(());
        }
        let most = self.max_side;
        Err(GpuError(format!("a {width}x{height} frame is past this GPU's {most} pixels a side")))
    }
}

#[cfg(feature = "gpu")]
fn is_software(info: &wgpu::AdapterInfo) -> bool {
    info.device_type == wgpu::DeviceType::Cpu
}

/// wgpu 31 takes compute shaders to mean that GLSL names its own bindings, which it does only from
/// 4.2, and so every texture is left on one unit. NVIDIA's driver gives it 3.3 with compute shaders.
#[cfg(not(target_arch = "wasm32"))]
fn binds_wrongly(info: &wgpu::AdapterInfo, flags: wgpu::DownlevelFlags) -> bool {
    info.backend == wgpu::Backend::Gl
        && flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
        && ["3.3", "4.0", "4.1"].iter().any(|version| info.driver_info.starts_with(version))
}

pub(super) fn no_adapter() -> GpuError {
    GpuError("no graphics adapter was found".into())
}

/// Tries the system's own interface, and only then OpenGL, which is slow to start.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn try_backends<T>(
    wanted: Adapter,
    descriptor: impl Fn() -> wgpu::InstanceDescriptor,
    open: impl Fn(wgpu::Instance) -> Result<T, GpuError>,
) -> Result<T, GpuError> {
    let mut failure = no_adapter();
    if wanted == Adapter::Hardware && !may_have_hardware() {
        return Err(failure);
    }
    let allowed = wgpu::Backends::from_env().unwrap_or(wgpu::Backends::all());
    for backends in [wgpu::Backends::PRIMARY, wgpu::Backends::GL].map(|set| set & allowed) {
        let flags = wgpu::InstanceFlags::empty().with_env();
        match open(wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            flags,
            ..descriptor()
        })) {
            Ok(opened) => return Ok(opened),
            Err(error) if failure == no_adapter() => failure = error,
            Err(_) => {}
        }
    }
    Err(failure)
}

/// Spares a Linux machine with no GPU the time and memory of loading software drivers to find out.
#[cfg(not(target_arch = "wasm32"))]
fn may_have_hardware() -> bool {
    const NODES: [&str; 6] = ["dri", "nvidiactl", "dxg", "mali0", "kgsl-3d0", "nvhost-gpu"];
    cfg!(any(not(target_os = "linux"), target_env = "ohos"))
        || NODES.iter().any(|node| std::path::Path::new("/dev").join(node).exists())
}
