// An IREE dispatch: its loads and constants stand in for arguments.
func.func @dispatch() {
  %zero = arith.constant 0.0 : f32
  %raw = hal.interface.constant.load layout(<constants = 1, bindings = []>) ordinal(0) : i32
  %m = arith.index_castui %raw : i32 to index
  %0 = hal.interface.binding.subspan layout(<bindings = []>) binding(0) : !flow.dispatch.tensor<readonly:tensor<?x24xf16>>{%m}
  %1 = hal.interface.binding.subspan layout(<bindings = []>) binding(1) : !flow.dispatch.tensor<readonly:tensor<24x10xf16>>
  %2 = hal.interface.binding.subspan layout(<bindings = []>) binding(2) : !flow.dispatch.tensor<writeonly:tensor<?x10xf32>>{%m}
  %a = flow.dispatch.tensor.load %0, offsets = [0, 0], sizes = [%m, 24], strides = [1, 1] : !flow.dispatch.tensor<readonly:tensor<?x24xf16>>{%m} -> tensor<?x24xf16>
  %b = flow.dispatch.tensor.load %1, offsets = [0, 0], sizes = [24, 10], strides = [1, 1] : !flow.dispatch.tensor<readonly:tensor<24x10xf16>> -> tensor<24x10xf16>
  %e = tensor.empty(%m) : tensor<?x10xf32>
  %z = linalg.fill ins(%zero : f32) outs(%e : tensor<?x10xf32>) -> tensor<?x10xf32>
  %c = linalg.matmul ins(%a, %b : tensor<?x24xf16>, tensor<24x10xf16>) outs(%z : tensor<?x10xf32>) -> tensor<?x10xf32>
  flow.dispatch.tensor.store %c, %2, offsets = [0, 0], sizes = [%m, 10], strides = [1, 1] : tensor<?x10xf32> -> !flow.dispatch.tensor<writeonly:tensor<?x10xf32>>{%m}
  return
}
