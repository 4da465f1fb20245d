// Padding to an instruction matches both
// operand types. The Layout tab hatches the
// padded edge of the last tile.

func.func @f32_ragged(
    %a: tensor<49x264xf32>,
    %b: tensor<264x200xf32>)
    -> tensor<49x200xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<49x200xf32>
  %c = linalg.matmul
      ins(%a, %b : tensor<49x264xf32>,
                   tensor<264x200xf32>)
      outs(%zero : tensor<49x200xf32>)
      -> tensor<49x200xf32> loc("f32_ragged")
  return %c : tensor<49x200xf32>
}

func.func @mixed_fp8(
    %a: tensor<500x500xf8E4M3FNUZ>,
    %b: tensor<500x500xf8E5M2FNUZ>)
    -> tensor<500x500xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<500x500xf32>
  %c = linalg.matmul
      ins(%a, %b : tensor<500x500xf8E4M3FNUZ>,
                   tensor<500x500xf8E5M2FNUZ>)
      outs(%zero : tensor<500x500xf32>)
      -> tensor<500x500xf32> loc("mixed_fp8")
  return %c : tensor<500x500xf32>
}

// B is widened; A is never narrowed.
func.func @f32_by_bf16(
    %a: tensor<20x136xf32>,
    %b: tensor<136x3000xbf16>)
    -> tensor<20x3000xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<20x3000xf32>
  %c = linalg.matmul
      ins(%a, %b : tensor<20x136xf32>,
                   tensor<136x3000xbf16>)
      outs(%zero : tensor<20x3000xf32>)
      -> tensor<20x3000xf32> loc("f32_by_bf16")
  return %c : tensor<20x3000xf32>
}
