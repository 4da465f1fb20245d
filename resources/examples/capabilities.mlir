// Capabilities come from the architecture.
// The Diff tab names the one behind each
// difference. To port the first GEMM from
// gfx942 to gfx950, replace its fp8 kind
// (Ctrl+F) with f8E4M3FN.

func.func @fp8(
    %a: tensor<1024x1024xf8E4M3FNUZ>,
    %b: tensor<1024x1024xf8E4M3FNUZ>)
    -> tensor<1024x1024xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<1024x1024xf32>
  %c = linalg.matmul
      ins(%a, %b : tensor<1024x1024xf8E4M3FNUZ>,
                   tensor<1024x1024xf8E4M3FNUZ>)
      outs(%zero : tensor<1024x1024xf32>)
      -> tensor<1024x1024xf32> loc("fp8")
  return %c : tensor<1024x1024xf32>
}

func.func @f16(
    %a: tensor<1024x1024xf16>,
    %b: tensor<1024x1024xf16>)
    -> tensor<1024x1024xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<1024x1024xf32>
  %c = linalg.matmul
      ins(%a, %b : tensor<1024x1024xf16>,
                   tensor<1024x1024xf16>)
      outs(%zero : tensor<1024x1024xf32>)
      -> tensor<1024x1024xf32> loc("f16")
  return %c : tensor<1024x1024xf32>
}

// A small result and a long K are split, and
// atomic add decides how the parts are summed.
func.func @long_k(
    %a: tensor<64x65536xf16>,
    %b: tensor<65536x64xf16>)
    -> tensor<64x64xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<64x64xf32>
  %c = linalg.matmul
      ins(%a, %b : tensor<64x65536xf16>,
                   tensor<65536x64xf16>)
      outs(%zero : tensor<64x64xf32>)
      -> tensor<64x64xf32> loc("long_k")
  return %c : tensor<64x64xf32>
}
