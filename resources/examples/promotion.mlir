// The lowering config decides, passes obey.
// Change promote_operands or swizzle, and
// watch the Promotion and Banks tabs and the
// `promoted` stage.

func.func @square(
    %a: tensor<1024x1024xf16>,
    %b: tensor<1024x1024xf16>)
    -> tensor<1024x1024xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<1024x1024xf32>
  %c = linalg.matmul
      ins(%a, %b : tensor<1024x1024xf16>,
                   tensor<1024x1024xf16>)
      outs(%zero : tensor<1024x1024xf32>)
      -> tensor<1024x1024xf32> loc("square")
  return %c : tensor<1024x1024xf32>
}

// With 16 rows, little of B is used twice.
func.func @skinny(
    %a: tensor<16x4096xf16>,
    %b: tensor<4096x4096xf16>)
    -> tensor<16x4096xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<16x4096xf32>
  %c = linalg.matmul
      ins(%a, %b : tensor<16x4096xf16>,
                   tensor<4096x4096xf16>)
      outs(%zero : tensor<16x4096xf32>)
      -> tensor<16x4096xf32> loc("skinny")
  return %c : tensor<16x4096xf32>
}
