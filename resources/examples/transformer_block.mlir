// A transformer block and its output head:
// 512 tokens, width 1024, 16 heads of 64.
// Edit a size or a type; the results follow.

#nt = [affine_map<(m, n, k) -> (m, k)>,
       affine_map<(m, n, k) -> (n, k)>,
       affine_map<(m, n, k) -> (m, n)>]

func.func @qkv(%x: tensor<512x1024xbf16>,
               %w: tensor<3072x1024xbf16>)
    -> tensor<512x3072xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<512x3072xf32>
  %qkv = linalg.matmul indexing_maps = #nt
      ins(%x, %w : tensor<512x1024xbf16>,
                   tensor<3072x1024xbf16>)
      outs(%zero : tensor<512x3072xf32>)
      -> tensor<512x3072xf32> loc("qkv_proj")
  return %qkv : tensor<512x3072xf32>
}

// Scores are kept in f32, which few matrix
// units take.
func.func @attention(
    %q: tensor<16x512x64xf32>,
    %k: tensor<16x64x512xf32>,
    %v: tensor<16x512x64xf16>)
    -> tensor<16x512x64xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<16x512x512xf32>
  %scores = linalg.batch_matmul
      ins(%q, %k : tensor<16x512x64xf32>,
                   tensor<16x64x512xf32>)
      outs(%zero : tensor<16x512x512xf32>)
      -> tensor<16x512x512xf32> loc("scores")
  %empty = tensor.empty() : tensor<16x512x512xf32>
  %p = linalg.softmax dimension(2)
      ins(%scores : tensor<16x512x512xf32>)
      outs(%empty : tensor<16x512x512xf32>)
      -> tensor<16x512x512xf32>
  %p16 = arith.truncf %p : tensor<16x512x512xf32>
      to tensor<16x512x512xf16>
  %init = arith.constant dense<0.0>
      : tensor<16x512x64xf32>
  %context = linalg.batch_matmul
      ins(%p16, %v : tensor<16x512x512xf16>,
                     tensor<16x512x64xf16>)
      outs(%init : tensor<16x512x64xf32>)
      -> tensor<16x512x64xf32> loc("context")
  return %context : tensor<16x512x64xf32>
}

// OCP fp8: MI300X multiplies the FNUZ kind,
// and A100 has no fp8 at all.
func.func @ffn_up(
    %x: tensor<512x1024xf8E4M3FN>,
    %w: tensor<4096x1024xf8E4M3FN>)
    -> tensor<512x4096xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<512x4096xf32>
  %up = linalg.matmul indexing_maps = #nt
      ins(%x, %w : tensor<512x1024xf8E4M3FN>,
                   tensor<4096x1024xf8E4M3FN>)
      outs(%zero : tensor<512x4096xf32>)
      -> tensor<512x4096xf32> loc("ffn_up")
  %relu = arith.maximumf %up, %zero
      : tensor<512x4096xf32>
  return %relu : tensor<512x4096xf32>
}

func.func @ffn_down(%x: tensor<512x4096xi8>,
                    %w: tensor<1024x4096xi8>)
    -> tensor<512x1024xi32> {
  %zero = arith.constant dense<0>
      : tensor<512x1024xi32>
  %down = linalg.matmul indexing_maps = #nt
      ins(%x, %w : tensor<512x4096xi8>,
                   tensor<1024x4096xi8>)
      outs(%zero : tensor<512x1024xi32>)
      -> tensor<512x1024xi32> loc("ffn_down")
  return %down : tensor<512x1024xi32>
}

// No instruction's shape divides 50257.
func.func @head(%x: tensor<512x1024xf16>,
                %w: tensor<50257x1024xf16>)
    -> tensor<512x50257xf32> {
  %zero = arith.constant dense<0.0>
      : tensor<512x50257xf32>
  %logits = linalg.matmul indexing_maps = #nt
      ins(%x, %w : tensor<512x1024xf16>,
                   tensor<50257x1024xf16>)
      outs(%zero : tensor<512x50257xf32>)
      -> tensor<512x50257xf32> loc("lm_head")
  return %logits : tensor<512x50257xf32>
}
