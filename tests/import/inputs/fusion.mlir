#same = affine_map<(i, j) -> (i, j)>
#column = affine_map<(i, j) -> (j)>
#mk = affine_map<(m, n, k) -> (m, k)>
#kn = affine_map<(m, n, k) -> (k, n)>
#mn = affine_map<(m, n, k) -> (m, n)>

// Heads are moved next to their features and flattened, so K is two loops.
func.func @merged_heads(%x: tensor<3x20x16xf16>, %b: tensor<48x24xf16>) -> tensor<20x24xf32> {
  %e = tensor.empty() : tensor<20x3x16xf16>
  %t = linalg.transpose ins(%x : tensor<3x20x16xf16>) outs(%e : tensor<20x3x16xf16>) permutation = [1, 0, 2]
  %a = tensor.collapse_shape %t [[0], [1, 2]] : tensor<20x3x16xf16> into tensor<20x48xf16>
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<20x24xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<20x24xf32>) -> tensor<20x24xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<20x48xf16>, tensor<48x24xf16>)
      outs(%sums_init : tensor<20x24xf32>) -> tensor<20x24xf32>
  return %sums : tensor<20x24xf32>
}

// The result is split into heads and transposed, so N is two loops.
func.func @split_heads(%a: tensor<20x48xf16>, %b: tensor<48x24xf16>) -> tensor<3x20x8xf32> {
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<20x24xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<20x24xf32>) -> tensor<20x24xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<20x48xf16>, tensor<48x24xf16>)
      outs(%sums_init : tensor<20x24xf32>) -> tensor<20x24xf32>
  %x = tensor.expand_shape %sums [[0], [1, 2]] output_shape [20, 3, 8] : tensor<20x24xf32> into tensor<20x3x8xf32>
  %e = tensor.empty() : tensor<3x20x8xf32>
  %t = linalg.transpose ins(%x : tensor<20x3x8xf32>) outs(%e : tensor<3x20x8xf32>) permutation = [1, 0, 2]
  return %t : tensor<3x20x8xf32>
}

// Every other row of a wider tensor.
func.func @sliced(%x: tensor<50x64xf16>, %b: tensor<48x24xf16>) -> tensor<20x24xf32> {
  %a = tensor.extract_slice %x[3, 8] [20, 48] [2, 1] : tensor<50x64xf16> to tensor<20x48xf16>
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<20x24xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<20x24xf32>) -> tensor<20x24xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<20x48xf16>, tensor<48x24xf16>)
      outs(%sums_init : tensor<20x24xf32>) -> tensor<20x24xf32>
  return %sums : tensor<20x24xf32>
}

// The zeros stand where the wider tensor has elements of its own.
func.func @padded_slice(%x: tensor<20x64xf16>, %b: tensor<48x24xf16>) -> tensor<20x24xf32> {
  %s = tensor.extract_slice %x[0, 8] [20, 40] [1, 1] : tensor<20x64xf16> to tensor<20x40xf16>
  %a_value = arith.constant 0.0 : f16
  %a = tensor.pad %s low[0, 3] high[0, 5] {
  ^bb0(%i: index, %j: index):
    tensor.yield %a_value : f16
  } : tensor<20x40xf16> to tensor<20x48xf16>
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<20x24xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<20x24xf32>) -> tensor<20x24xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<20x48xf16>, tensor<48x24xf16>)
      outs(%sums_init : tensor<20x24xf32>) -> tensor<20x24xf32>
  return %sums : tensor<20x24xf32>
}

// Padding with ones is no guard.
func.func @padded_with_ones(%x: tensor<20x40xf16>, %b: tensor<48x24xf16>) -> tensor<20x24xf32> {
  %a_value = arith.constant 1.0 : f16
  %a = tensor.pad %x low[0, 3] high[0, 5] {
  ^bb0(%i: index, %j: index):
    tensor.yield %a_value : f16
  } : tensor<20x40xf16> to tensor<20x48xf16>
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<20x24xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<20x24xf32>) -> tensor<20x24xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<20x48xf16>, tensor<48x24xf16>)
      outs(%sums_init : tensor<20x24xf32>) -> tensor<20x24xf32>
  return %sums : tensor<20x24xf32>
}

// The exponential turns the zeros into ones.
func.func @padded_then_exp(%x: tensor<20x40xf16>, %b: tensor<48x24xf16>) -> tensor<20x24xf32> {
  %p_value = arith.constant 0.0 : f16
  %p = tensor.pad %x low[0, 3] high[0, 5] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p_value : f16
  } : tensor<20x40xf16> to tensor<20x48xf16>
  %a = math.exp %p : tensor<20x48xf16>
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<20x24xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<20x24xf32>) -> tensor<20x24xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<20x48xf16>, tensor<48x24xf16>)
      outs(%sums_init : tensor<20x24xf32>) -> tensor<20x24xf32>
  return %sums : tensor<20x24xf32>
}

// The zeros come after the exponential.
func.func @exp_then_padded(%x: tensor<20x40xf16>, %b: tensor<48x24xf16>) -> tensor<20x24xf32> {
  %p = math.exp %x : tensor<20x40xf16>
  %a_value = arith.constant 0.0 : f16
  %a = tensor.pad %p low[0, 3] high[0, 5] {
  ^bb0(%i: index, %j: index):
    tensor.yield %a_value : f16
  } : tensor<20x40xf16> to tensor<20x48xf16>
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<20x24xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<20x24xf32>) -> tensor<20x24xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<20x48xf16>, tensor<48x24xf16>)
      outs(%sums_init : tensor<20x24xf32>) -> tensor<20x24xf32>
  return %sums : tensor<20x24xf32>
}

// Unsigned weights with one scale per 16 rows.
func.func @group_scales(%a: tensor<20x48xf16>, %scales: tensor<3x24xf16>, %w: tensor<48x24xi8>) -> tensor<20x24xf32> {
  %e = tensor.empty() : tensor<48x24xf16>
  %b = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k floordiv 16, n)>, #same, #same],
                       iterator_types = ["parallel", "parallel"]}
      ins(%scales, %w : tensor<3x24xf16>, tensor<48x24xi8>) outs(%e : tensor<48x24xf16>) {
  ^bb0(%scale: f16, %q: i8, %out: f16):
    %wide = arith.uitofp %q : i8 to f16
    %scaled = arith.mulf %scale, %wide : f16
    linalg.yield %scaled : f16
  } -> tensor<48x24xf16>
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<20x24xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<20x24xf32>) -> tensor<20x24xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<20x48xf16>, tensor<48x24xf16>)
      outs(%sums_init : tensor<20x24xf32>) -> tensor<20x24xf32>
  return %sums : tensor<20x24xf32>
}

// Separate exact extensions.
func.func @extended(%x: tensor<20x48xbf16>, %y: tensor<48x24xi8>) -> tensor<20x24xf32> {
  %a = arith.extf %x : tensor<20x48xbf16> to tensor<20x48xf32>
  %i = arith.extui %y : tensor<48x24xi8> to tensor<48x24xi32>
  %b = arith.sitofp %i : tensor<48x24xi32> to tensor<48x24xf32>
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<20x24xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<20x24xf32>) -> tensor<20x24xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<20x48xf32>, tensor<48x24xf32>)
      outs(%sums_init : tensor<20x24xf32>) -> tensor<20x24xf32>
  return %sums : tensor<20x24xf32>
}

// GELU as separate ops on tensors, which use the sums twice, and a scalar argument.
func.func @gelu(%a: tensor<20x48xf16>, %b: tensor<48x24xf16>, %gain: f32) -> tensor<20x24xf16> {
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<20x24xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<20x24xf32>) -> tensor<20x24xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<20x48xf16>, tensor<48x24xf16>)
      outs(%sums_init : tensor<20x24xf32>) -> tensor<20x24xf32>
  %half = arith.constant dense<0.5> : tensor<20x24xf32>
  %root = arith.constant dense<0.70710678> : tensor<20x24xf32>
  %0 = arith.mulf %sums, %root : tensor<20x24xf32>
  %1 = math.erf %0 : tensor<20x24xf32>
  %2 = math.fma %1, %half, %half : tensor<20x24xf32>
  %3 = arith.mulf %sums, %2 : tensor<20x24xf32>
  %gains = tensor.splat %gain : tensor<20x24xf32>
  %4 = arith.mulf %3, %gains : tensor<20x24xf32>
  %5 = arith.truncf %4 : tensor<20x24xf32> to tensor<20x24xf16>
  return %5 : tensor<20x24xf16>
}

// The sums are needed as they are, too.
func.func @two_users(%a: tensor<20x48xf16>, %b: tensor<48x24xf16>) -> (tensor<20x24xf32>, tensor<20x24xf32>) {
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<20x24xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<20x24xf32>) -> tensor<20x24xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<20x48xf16>, tensor<48x24xf16>)
      outs(%sums_init : tensor<20x24xf32>) -> tensor<20x24xf32>
  %t = math.tanh %sums : tensor<20x24xf32>
  return %sums, %t : tensor<20x24xf32>, tensor<20x24xf32>
}

// The later product takes the op that joins the two.
func.func @gated(%a: tensor<20x48xf16>, %b: tensor<48x24xf16>, %w: tensor<48x24xf16>) -> tensor<20x24xf32> {
  %gate_init_zero = arith.constant 0.0 : f32
  %gate_init_empty = tensor.empty() : tensor<20x24xf32>
  %gate_init = linalg.fill ins(%gate_init_zero : f32) outs(%gate_init_empty : tensor<20x24xf32>) -> tensor<20x24xf32>
  %gate = linalg.matmul ins(%a, %b : tensor<20x48xf16>, tensor<48x24xf16>)
      outs(%gate_init : tensor<20x24xf32>) -> tensor<20x24xf32>
  %up_init_zero = arith.constant 0.0 : f32
  %up_init_empty = tensor.empty() : tensor<20x24xf32>
  %up_init = linalg.fill ins(%up_init_zero : f32) outs(%up_init_empty : tensor<20x24xf32>) -> tensor<20x24xf32>
  %up = linalg.matmul ins(%a, %w : tensor<20x48xf16>, tensor<48x24xf16>)
      outs(%up_init : tensor<20x24xf32>) -> tensor<20x24xf32>
  %t = math.tanh %gate : tensor<20x24xf32>
  %y = arith.mulf %t, %up : tensor<20x24xf32>
  return %y : tensor<20x24xf32>
}

// The consumer needs two different sums for one element.
func.func @plus_own_transpose(%a: tensor<20x48xf16>, %b: tensor<48x20xf16>) -> tensor<20x20xf32> {
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<20x20xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<20x20xf32>) -> tensor<20x20xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<20x48xf16>, tensor<48x20xf16>)
      outs(%sums_init : tensor<20x20xf32>) -> tensor<20x20xf32>
  %e = tensor.empty() : tensor<20x20xf32>
  %t = linalg.transpose ins(%sums : tensor<20x20xf32>) outs(%e : tensor<20x20xf32>) permutation = [1, 0]
  %y = arith.addf %sums, %t : tensor<20x20xf32>
  return %y : tensor<20x20xf32>
}

// No kernel computes a sine.
func.func @sine(%a: tensor<20x48xf16>, %b: tensor<48x24xf16>) -> tensor<20x24xf32> {
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<20x24xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<20x24xf32>) -> tensor<20x24xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<20x48xf16>, tensor<48x24xf16>)
      outs(%sums_init : tensor<20x24xf32>) -> tensor<20x24xf32>
  %y = math.sin %sums : tensor<20x24xf32>
  return %y : tensor<20x24xf32>
}

// One B, copied for each entry of the batch.
func.func @broadcast_b(%a: tensor<6x20x48xf16>, %w: tensor<48x24xf16>) -> tensor<6x20x24xf32> {
  %e = tensor.empty() : tensor<6x48x24xf16>
  %b = linalg.broadcast ins(%w : tensor<48x24xf16>) outs(%e : tensor<6x48x24xf16>) dimensions = [0]
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<6x20x24xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<6x20x24xf32>) -> tensor<6x20x24xf32>
  %sums = linalg.batch_matmul ins(%a, %b : tensor<6x20x48xf16>, tensor<6x48x24xf16>)
      outs(%sums_init : tensor<6x20x24xf32>) -> tensor<6x20x24xf32>
  return %sums : tensor<6x20x24xf32>
}

// A dynamic number of sequences of 5 tokens.
func.func @dynamic_tokens(%x: tensor<?x5x48xf16>, %b: tensor<48x24xf16>) -> tensor<?x24xf32> {
  %a = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x5x48xf16> into tensor<?x48xf16>
  %c0 = arith.constant 0 : index
  %m = tensor.dim %a, %c0 : tensor<?x48xf16>
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty(%m) : tensor<?x24xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<?x24xf32>) -> tensor<?x24xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<?x48xf16>, tensor<48x24xf16>)
      outs(%sums_init : tensor<?x24xf32>) -> tensor<?x24xf32>
  return %sums : tensor<?x24xf32>
}

// One dynamic size is both M and N.
func.func @gram(%x: tensor<?x48xf16>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %x, %c0 : tensor<?x48xf16>
  %e = tensor.empty(%m) : tensor<48x?xf16>
  %b = linalg.transpose ins(%x : tensor<?x48xf16>) outs(%e : tensor<48x?xf16>) permutation = [1, 0]
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty(%m, %m) : tensor<?x?xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  %sums = linalg.matmul ins(%x, %b : tensor<?x48xf16>, tensor<48x?xf16>)
      outs(%sums_init : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %sums : tensor<?x?xf32>
}

// Weights that are one constant throughout.
func.func @splat_weights(%a: tensor<20x48xf16>) -> tensor<20x24xf32> {
  %b = arith.constant dense<0.5> : tensor<48x24xf16>
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<20x24xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<20x24xf32>) -> tensor<20x24xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<20x48xf16>, tensor<48x24xf16>)
      outs(%sums_init : tensor<20x24xf32>) -> tensor<20x24xf32>
  return %sums : tensor<20x24xf32>
}

// Zero points that are arguments.
func.func @zero_points(%a: tensor<20x48xi8>, %b: tensor<48x24xi8>, %az: i32, %bz: i32) -> tensor<20x24xi32> {
  %init_zero = arith.constant 0 : i32
  %init_empty = tensor.empty() : tensor<20x24xi32>
  %init = linalg.fill ins(%init_zero : i32) outs(%init_empty : tensor<20x24xi32>) -> tensor<20x24xi32>
  %sums = linalg.quantized_matmul ins(%a, %b, %az, %bz : tensor<20x48xi8>, tensor<48x24xi8>, i32, i32)
      outs(%init : tensor<20x24xi32>) -> tensor<20x24xi32>
  return %sums : tensor<20x24xi32>
}

// A depthwise convolution is a batch of matrix-vector products.
func.func @depthwise(%x: tensor<2x9x9x8xf16>, %w: tensor<3x3x8xf16>) -> tensor<2x7x7x8xf32> {
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<2x7x7x8xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<2x7x7x8xf32>) -> tensor<2x7x7x8xf32>
  %sums = linalg.depthwise_conv_2d_nhwc_hwc ins(%x, %w : tensor<2x9x9x8xf16>, tensor<3x3x8xf16>)
      outs(%sums_init : tensor<2x7x7x8xf32>) -> tensor<2x7x7x8xf32>
  return %sums : tensor<2x7x7x8xf32>
}

// Groups, channels first.
func.func @grouped(%x: tensor<2x3x4x9x9xf16>, %w: tensor<3x5x4x3x3xf16>) -> tensor<2x3x5x7x7xf32> {
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<2x3x5x7x7xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<2x3x5x7x7xf32>) -> tensor<2x3x5x7x7xf32>
  %sums = linalg.conv_2d_ngchw_gfchw ins(%x, %w : tensor<2x3x4x9x9xf16>, tensor<3x5x4x3x3xf16>)
      outs(%sums_init : tensor<2x3x5x7x7xf32>) -> tensor<2x3x5x7x7xf32>
  return %sums : tensor<2x3x5x7x7xf32>
}

// Packed tiles.
func.func @packed(%a: tensor<2x3x8x4xf16>, %b: tensor<5x3x8x4xf16>) -> tensor<2x5x8x8xf32> {
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<2x5x8x8xf32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<2x5x8x8xf32>) -> tensor<2x5x8x8xf32>
  %sums = linalg.mmt4d ins(%a, %b : tensor<2x3x8x4xf16>, tensor<5x3x8x4xf16>)
      outs(%sums_init : tensor<2x5x8x8xf32>) -> tensor<2x5x8x8xf32>
  return %sums : tensor<2x5x8x8xf32>
}

// Two vectors.
func.func @dot(%a: tensor<70xf32>, %b: tensor<70xf32>) -> tensor<f32> {
  %sums_init_zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<f32>
  %sums_init = linalg.fill ins(%sums_init_zero : f32) outs(%sums_init_empty : tensor<f32>) -> tensor<f32>
  %sums = linalg.dot ins(%a, %b : tensor<70xf32>, tensor<70xf32>)
      outs(%sums_init : tensor<f32>) -> tensor<f32>
  return %sums : tensor<f32>
}

// It adds to a window of a larger buffer.
func.func @into_window(%a: memref<20x48xf16>, %b: memref<48x24xf16>, %c: memref<30x40xf32>) {
  %window = memref.subview %c[2, 8] [20, 24] [1, 1] : memref<30x40xf32> to memref<20x24xf32, strided<[40, 1], offset: 88>>
  linalg.matmul ins(%a, %b : memref<20x48xf16>, memref<48x24xf16>) outs(%window : memref<20x24xf32, strided<[40, 1], offset: 88>>)
  return
}

// A bias is added in place.
func.func @in_place(%a: memref<20x48xf16>, %b: memref<48x24xf16>, %bias: memref<24xf32>, %c: memref<20x24xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%c : memref<20x24xf32>)
  linalg.matmul ins(%a, %b : memref<20x48xf16>, memref<48x24xf16>) outs(%c : memref<20x24xf32>)
  linalg.generic {indexing_maps = [#column, #same], iterator_types = ["parallel", "parallel"]}
      ins(%bias : memref<24xf32>) outs(%c : memref<20x24xf32>) {
  ^bb0(%x: f32, %sum: f32):
    %y = arith.addf %sum, %x : f32
    linalg.yield %y : f32
  }
  return
}

// The second product starts from the first one, not from the fill.
func.func @twice(%a: memref<20x48xf16>, %b: memref<48x24xf16>, %c: memref<20x24xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%c : memref<20x24xf32>)
  linalg.matmul ins(%a, %b : memref<20x48xf16>, memref<48x24xf16>) outs(%c : memref<20x24xf32>)
  linalg.matmul ins(%a, %b : memref<20x48xf16>, memref<48x24xf16>) outs(%c : memref<20x24xf32>)
  return
}

// The body as one op, with B first.
func.func @fused_multiply_add(%a: tensor<20x48xf32>, %b: tensor<48x24xf32>, %c: tensor<20x24xf32>) -> tensor<20x24xf32> {
  %r = linalg.generic {indexing_maps = [#mk, #kn, #mn], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<20x48xf32>, tensor<48x24xf32>) outs(%c : tensor<20x24xf32>) {
  ^bb0(%x: f32, %y: f32, %acc: f32):
    %1 = math.fma %y, %x, %acc : f32
    linalg.yield %1 : f32
  } -> tensor<20x24xf32> loc("fused_multiply_add")
  return %r : tensor<20x24xf32>
}

// Look-alikes.
func.func @subtracting(%a: tensor<20x48xf32>, %b: tensor<48x24xf32>, %c: tensor<20x24xf32>) -> tensor<20x24xf32> {
  %r = linalg.generic {indexing_maps = [#mk, #kn, #mn], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<20x48xf32>, tensor<48x24xf32>) outs(%c : tensor<20x24xf32>) {
  ^bb0(%x: f32, %y: f32, %acc: f32):
    %0 = arith.mulf %x, %y : f32
    %1 = arith.subf %acc, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<20x24xf32> loc("subtracting")
  return %r : tensor<20x24xf32>
}

// The sum feeds the product.
func.func @recurrence(%a: tensor<20x48xf32>, %b: tensor<48x24xf32>, %c: tensor<20x24xf32>) -> tensor<20x24xf32> {
  %r = linalg.generic {indexing_maps = [#mk, #kn, #mn], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<20x48xf32>, tensor<48x24xf32>) outs(%c : tensor<20x24xf32>) {
  ^bb0(%x: f32, %y: f32, %acc: f32):
    %0 = arith.mulf %x, %acc : f32
    %1 = arith.addf %acc, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<20x24xf32> loc("recurrence")
  return %r : tensor<20x24xf32>
}
