// Eligibility is an analysis, with a middle
// answer. Select a `maybe` cell: the Why tab
// says what is in the way and applies the fix.

func.func @f32(
    %a: tensor<256x256xf32>,
    %b: tensor<256x256xf32>)
    -> tensor<256x256xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<256x256xf32>
  %c = linalg.matmul
      ins(%a, %b : tensor<256x256xf32>,
                   tensor<256x256xf32>)
      outs(%zero : tensor<256x256xf32>)
      -> tensor<256x256xf32> loc("f32")
  return %c : tensor<256x256xf32>
}

// Set subgroup_size=32 and this one misses too.
func.func @bf16(
    %a: tensor<1024x1024xbf16>,
    %b: tensor<1024x1024xbf16>)
    -> tensor<1024x1024xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<1024x1024xf32>
  %c = linalg.matmul
      ins(%a, %b : tensor<1024x1024xbf16>,
                   tensor<1024x1024xbf16>)
      outs(%zero : tensor<1024x1024xf32>)
      -> tensor<1024x1024xf32> loc("bf16")
  return %c : tensor<1024x1024xf32>
}

// DPAS has no fp8, but f16 holds every value.
func.func @fp8(
    %a: tensor<256x256xf8E5M2>,
    %b: tensor<256x256xf8E5M2>)
    -> tensor<256x256xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<256x256xf32>
  %c = linalg.matmul
      ins(%a, %b : tensor<256x256xf8E5M2>,
                   tensor<256x256xf8E5M2>)
      outs(%zero : tensor<256x256xf32>)
      -> tensor<256x256xf32> loc("fp8")
  return %c : tensor<256x256xf32>
}
