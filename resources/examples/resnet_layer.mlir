// A ResNet-50 bottleneck that halves 56x56
// maps, for a batch of 8, and the stem that
// comes first. Each is one implicit GEMM.

func.func @bottleneck(
    %x: tensor<8x56x56x256xf16>,
    %w1: tensor<1x1x256x128xf16>,
    %w2: tensor<3x3x128x128xf16>,
    %w3: tensor<1x1x128x512xf16>)
    -> tensor<8x28x28x512xf16> {
  %pad = arith.constant 0.0 : f16
  %z1 = arith.constant dense<0.0>
      : tensor<8x56x56x128xf16>
  %reduce = linalg.conv_2d_nhwc_hwcf
      ins(%x, %w1 : tensor<8x56x56x256xf16>,
                    tensor<1x1x256x128xf16>)
      outs(%z1 : tensor<8x56x56x128xf16>)
      -> tensor<8x56x56x128xf16> loc("reduce_1x1")
  %r1 = arith.maximumf %reduce, %z1
      : tensor<8x56x56x128xf16>

  %padded = tensor.pad %r1
      low[0, 1, 1, 0] high[0, 0, 0, 0] {
  ^bb0(%n: index, %h: index, %w: index, %c: index):
    tensor.yield %pad : f16
  } : tensor<8x56x56x128xf16>
      to tensor<8x57x57x128xf16>
  %z2 = arith.constant dense<0.0>
      : tensor<8x28x28x128xf16>
  %spatial = linalg.conv_2d_nhwc_hwcf
      {strides = dense<2> : tensor<2xi64>}
      ins(%padded, %w2 : tensor<8x57x57x128xf16>,
                         tensor<3x3x128x128xf16>)
      outs(%z2 : tensor<8x28x28x128xf16>)
      -> tensor<8x28x28x128xf16> loc("spatial_3x3")
  %r2 = arith.maximumf %spatial, %z2
      : tensor<8x28x28x128xf16>

  %z3 = arith.constant dense<0.0>
      : tensor<8x28x28x512xf16>
  %expand = linalg.conv_2d_nhwc_hwcf
      ins(%r2, %w3 : tensor<8x28x28x128xf16>,
                     tensor<1x1x128x512xf16>)
      outs(%z3 : tensor<8x28x28x512xf16>)
      -> tensor<8x28x28x512xf16> loc("expand_1x1")
  return %expand : tensor<8x28x28x512xf16>
}

// Three channels make K = 7 * 7 * 3 = 147.
func.func @stem(%x: tensor<8x229x229x3xf16>,
                %w: tensor<7x7x3x64xf16>)
    -> tensor<8x112x112x64xf16> {
  %zero = arith.constant dense<0.0>
      : tensor<8x112x112x64xf16>
  %y = linalg.conv_2d_nhwc_hwcf
      {strides = dense<2> : tensor<2xi64>}
      ins(%x, %w : tensor<8x229x229x3xf16>,
                   tensor<7x7x3x64xf16>)
      outs(%zero : tensor<8x112x112x64xf16>)
      -> tensor<8x112x112x64xf16> loc("stem_7x7")
  return %y : tensor<8x112x112x64xf16>
}
