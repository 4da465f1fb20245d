// Sizes that are known only at launch.
func.func @all_dynamic(%a: tensor<?x?xf16>, %b: tensor<?x?xf16>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %a, %c0 : tensor<?x?xf16>
  %n = tensor.dim %b, %c1 : tensor<?x?xf16>
  %e = tensor.empty(%m, %n) : tensor<?x?xf32>
  %z = linalg.fill ins(%zero : f32) outs(%e : tensor<?x?xf32>) -> tensor<?x?xf32>
  %c = linalg.matmul ins(%a, %b : tensor<?x?xf16>, tensor<?x?xf16>) outs(%z : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %c : tensor<?x?xf32>
}

func.func @dynamic_batch(%a: memref<?x9x20xbf16>, %b: memref<?x20x7xbf16>, %c: memref<?x9x7xf32>) {
  linalg.batch_matmul ins(%a, %b : memref<?x9x20xbf16>, memref<?x20x7xbf16>) outs(%c : memref<?x9x7xf32>)
  return
}

func.func @size_as_argument(%n: index, %x: tensor<?x6x5x8xf16>, %w: tensor<3x3x8x10xf16>) -> tensor<?x6x5x10xf32> {
  %edge = arith.constant 0.0 : f16
  %zero = arith.constant 0.0 : f32
  %p = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%i: index, %j: index, %k: index, %l: index):
    tensor.yield %edge : f16
  } : tensor<?x6x5x8xf16> to tensor<?x8x7x8xf16>
  %e = tensor.empty(%n) : tensor<?x6x5x10xf32>
  %z = linalg.fill ins(%zero : f32) outs(%e : tensor<?x6x5x10xf32>) -> tensor<?x6x5x10xf32>
  %y = linalg.conv_2d_nhwc_hwcf ins(%p, %w : tensor<?x8x7x8xf16>, tensor<3x3x8x10xf16>) outs(%z : tensor<?x6x5x10xf32>) -> tensor<?x6x5x10xf32>
  return %y : tensor<?x6x5x10xf32>
}
