// Data tiling asks the target. With
// data_tiling=true the operands are packed so
// that a lane's fragment is one contiguous
// load; the Layout tab draws the order.

func.func @f32_ragged(
    %a: tensor<255x513xf32>,
    %b: tensor<513x1023xf32>)
    -> tensor<255x1023xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<255x1023xf32>
  %c = linalg.matmul
      ins(%a, %b : tensor<255x513xf32>,
                   tensor<513x1023xf32>)
      outs(%zero : tensor<255x1023xf32>)
      -> tensor<255x1023xf32> loc("f32_ragged")
  return %c : tensor<255x1023xf32>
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
