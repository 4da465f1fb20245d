// In the shape of IREE's dumps: aliases, a dispatch with a config, host code, and a dispatch region.
#target = #hal.executable.target<"rocm", "rocm-hsaco-fb", {target_info = #iree_gpu.target<arch = "gfx1201", features = "">}>
#config = #iree_gpu.lowering_config<{mma_kind = #iree_gpu.mma_layout<WMMAR4_F32_16x16x16_F16>, promote_operands = [0, 1], reduction = [0, 0, 2], subgroup = [2, 4, 0], workgroup = [64, 128, 0]}>
module {
  util.global private @device = #hal.device.target<"hip", [#target]> : !hal.device
  hal.executable private @dispatch {
    hal.executable.variant public @rocm target(#target) {
      hal.executable.export public @linear ordinal(0) count(%device: !hal.device) -> (index, index, index) {
        %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice()
        hal.return %x, %y, %z : index, index, index
      }
      builtin.module {
        func.func @linear() attributes {translation_info = #iree_codegen.translation_info<pipeline = LLVMGPUTileAndFuse workgroup_size = [128, 1, 1] subgroup_size = 32>} {
          %zero = arith.constant 0.0 : f32
          %0 = hal.interface.constant.load ordinal(0) : index
          %1:2 = util.assume.int
              %0<umin = 16, umax = 4096, udiv = 16>,
              %0<umin = 0>
            : index, index
          %2 = hal.interface.binding.subspan binding(0) : !flow.dispatch.tensor<readonly:tensor<?x96xf16>>{%1#0}
          %3 = hal.interface.binding.subspan binding(1) : memref<96x256xf16, #hal.descriptor_type<storage_buffer>>
          %a = flow.dispatch.tensor.load %2, offsets = [0, 0], sizes = [%1#0, 96], strides = [1, 1]
              : !flow.dispatch.tensor<readonly:tensor<?x96xf16>>{%1#0} -> tensor<?x96xf16>
          %b = iree_codegen.load_from_buffer %3 : memref<96x256xf16, #hal.descriptor_type<storage_buffer>> -> tensor<96x256xf16>
          %4 = tensor.empty(%1#0) : tensor<?x256xf32>
          %5 = linalg.fill ins(%zero : f32) outs(%4 : tensor<?x256xf32>) -> tensor<?x256xf32>
          %6 = linalg.matmul {lowering_config = #config} ins(%a, %b : tensor<?x96xf16>, tensor<96x256xf16>) outs(%5 : tensor<?x256xf32>) -> tensor<?x256xf32>
          %7 = math.tanh %6 : tensor<?x256xf32>
          flow.dispatch.tensor.store %6, %2, offsets = [0, 0] : tensor<?x256xf32> -> !flow.dispatch.tensor<writeonly:tensor<?x256xf32>>{%1#0}
          return
        }
      }
    }
  }
  util.func public @host(%view: !hal.buffer_view) -> !hal.buffer_view {
    %0 = stream.cmd.execute with() {
    } => !stream.timepoint
    util.return %view : !hal.buffer_view
  }
  util.func public @main(%view: !hal.buffer_view) -> tensor<32x32xf32> {
    %q = hal.tensor.import %view "q" : !hal.buffer_view -> tensor<32x32xf32>
    %attended = iree_linalg_ext.attention ins(%q : tensor<32x32xf32>) outs(%q : tensor<32x32xf32>) {
    ^bb0(%score: f32):
      iree_linalg_ext.yield %score : f32
    } -> tensor<32x32xf32>
    %r = flow.dispatch.workgroups(%attended) : (tensor<32x32xf32>) -> tensor<32x32xf32> =
        (%x: tensor<32x32xf32>) {
      %y = linalg.matmul ins(%x, %x : tensor<32x32xf32>, tensor<32x32xf32>) outs(%x : tensor<32x32xf32>) -> tensor<32x32xf32>
      flow.return
    } count() -> (index, index, index) {
      flow.return
    }
    util.return %r : tensor<32x32xf32>
  }
}
