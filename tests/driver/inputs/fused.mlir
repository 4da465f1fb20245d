// Elementwise ops before and after a product.
#mn = affine_map<(m, n) -> (m, n)>
#m = affine_map<(m, n) -> (m)>
#n = affine_map<(m, n) -> (n)>

func.func @bias_gelu(%a: tensor<45x72xf16>, %b: tensor<72x38xf16>, %bias: tensor<38xf32>) -> tensor<45x38xbf16> {
  %zero = arith.constant dense<0.0> : tensor<45x38xf32>
  %c = linalg.matmul ins(%a, %b : tensor<45x72xf16>, tensor<72x38xf16>) outs(%zero : tensor<45x38xf32>) -> tensor<45x38xf32>
  %e = tensor.empty() : tensor<45x38xbf16>
  %y = linalg.generic {indexing_maps = [#mn, #n, #mn], iterator_types = ["parallel", "parallel"]}
      ins(%c, %bias : tensor<45x38xf32>, tensor<38xf32>) outs(%e : tensor<45x38xbf16>) {
  ^bb0(%sum: f32, %shift: f32, %out: bf16):
    %half = arith.constant 0.5 : f32
    %one = arith.constant 1.0 : f32
    %root = arith.constant 1.41421356 : f32
    %x = arith.addf %sum, %shift : f32
    %0 = arith.divf %x, %root : f32
    %1 = math.erf %0 : f32
    %2 = arith.addf %1, %one : f32
    %3 = arith.mulf %2, %half : f32
    %4 = arith.mulf %x, %3 : f32
    %5 = arith.truncf %4 : f32 to bf16
    linalg.yield %5 : bf16
  } -> tensor<45x38xbf16>
  return %y : tensor<45x38xbf16>
}

func.func @tanh_and_sigmoid(%a: tensor<33x8xf32>, %b: tensor<8x40xf32>) -> tensor<33x40xf32> {
  %zero = arith.constant dense<0.0> : tensor<33x40xf32>
  %one = arith.constant dense<1.0> : tensor<33x40xf32>
  %c = linalg.matmul ins(%a, %b : tensor<33x8xf32>, tensor<8x40xf32>) outs(%zero : tensor<33x40xf32>) -> tensor<33x40xf32>
  %t = math.tanh %c : tensor<33x40xf32>
  %0 = arith.negf %c : tensor<33x40xf32>
  %1 = math.exp %0 : tensor<33x40xf32>
  %2 = arith.addf %1, %one : tensor<33x40xf32>
  %y = arith.divf %t, %2 : tensor<33x40xf32>
  return %y : tensor<33x40xf32>
}

func.func @requantised(%a: tensor<50x130xi8>, %b: tensor<130x27xi8>, %scale: tensor<50xf32>) -> tensor<50x27xi8> {
  %zero = arith.constant dense<0> : tensor<50x27xi32>
  %c = linalg.matmul ins(%a, %b : tensor<50x130xi8>, tensor<130x27xi8>) outs(%zero : tensor<50x27xi32>) -> tensor<50x27xi32>
  %e = tensor.empty() : tensor<50x27xi8>
  %y = linalg.generic {indexing_maps = [#mn, #m, #mn], iterator_types = ["parallel", "parallel"]}
      ins(%c, %scale : tensor<50x27xi32>, tensor<50xf32>) outs(%e : tensor<50x27xi8>) {
  ^bb0(%sum: i32, %factor: f32, %out: i8):
    %low = arith.constant -128.0 : f32
    %high = arith.constant 127.0 : f32
    %0 = arith.sitofp %sum : i32 to f32
    %1 = arith.mulf %0, %factor : f32
    %2 = math.roundeven %1 : f32
    %3 = arith.maximumf %2, %low : f32
    %4 = arith.minimumf %3, %high : f32
    %5 = arith.fptosi %4 : f32 to i8
    linalg.yield %5 : i8
  } -> tensor<50x27xi8>
  return %y : tensor<50x27xi8>
}

func.func @grouped_weights(%x: tensor<19x3x32xf16>, %w: tensor<41x3x32xi8>, %scales: tensor<41x3xf16>) -> tensor<19x41xf16> {
  %e = tensor.empty() : tensor<41x3x32xf16>
  %b = linalg.generic {iterator_types = ["parallel", "parallel", "parallel"], indexing_maps = [
      affine_map<(n, g, k) -> (n, g, k)>, affine_map<(n, g, k) -> (n, g)>, affine_map<(n, g, k) -> (n, g, k)>]}
      ins(%w, %scales : tensor<41x3x32xi8>, tensor<41x3xf16>) outs(%e : tensor<41x3x32xf16>) {
  ^bb0(%weight: i8, %scale: f16, %out: f16):
    %0 = arith.uitofp %weight : i8 to f16
    %1 = arith.mulf %0, %scale : f16
    linalg.yield %1 : f16
  } -> tensor<41x3x32xf16>
  %zero = arith.constant dense<0.0> : tensor<19x41xf16>
  %y = linalg.contract indexing_maps = [
      affine_map<(m, n, g, k) -> (m, g, k)>, affine_map<(m, n, g, k) -> (n, g, k)>, affine_map<(m, n, g, k) -> (m, n)>]
      ins(%x, %b : tensor<19x3x32xf16>, tensor<41x3x32xf16>) outs(%zero : tensor<19x41xf16>) -> tensor<19x41xf16>
  return %y : tensor<19x41xf16>
}

func.func @scaled_fp8(%a: tensor<34x96xf8E4M3FN>, %b: tensor<96x36xf8E5M2>, %scale: f32) -> tensor<4x9x34xf8E4M3FN> {
  %zero = arith.constant dense<0.0> : tensor<34x36xf32>
  %c = linalg.matmul ins(%a, %b : tensor<34x96xf8E4M3FN>, tensor<96x36xf8E5M2>) outs(%zero : tensor<34x36xf32>) -> tensor<34x36xf32>
  %s = tensor.splat %scale : tensor<34x36xf32>
  %0 = arith.mulf %c, %s : tensor<34x36xf32>
  %1 = arith.truncf %0 : tensor<34x36xf32> to tensor<34x36xf8E4M3FN>
  %2 = tensor.expand_shape %1 [[0], [1, 2]] output_shape [34, 4, 9] : tensor<34x36xf8E4M3FN> into tensor<34x4x9xf8E4M3FN>
  %e = tensor.empty() : tensor<4x9x34xf8E4M3FN>
  %y = linalg.transpose ins(%2 : tensor<34x4x9xf8E4M3FN>) outs(%e : tensor<4x9x34xf8E4M3FN>) permutation = [1, 2, 0]
  return %y : tensor<4x9x34xf8E4M3FN>
}

func.func @gram(%x: tensor<29x60xf64>, %c: tensor<29x29xf64>) -> tensor<29x29xf64> {
  %y = linalg.matmul indexing_maps = [
      affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%x, %x : tensor<29x60xf64>, tensor<29x60xf64>) outs(%c : tensor<29x29xf64>) -> tensor<29x29xf64>
  return %y : tensor<29x29xf64>
}

!T = tensor<40x40xf32>
!H = tensor<40x40xf16>
!B = tensor<40x40xbf16>
func.func @all_in_bf16(%a: !B, %b: !B, %v: !B) -> !B {
  %p = arith.mulf %a, %v : !B
  %y = linalg.matmul ins(%p, %b : !B, !B) outs(%v : !B) -> !B
  %0 = arith.mulf %y, %v : !B
  %1 = arith.addf %0, %a : !B
  %2 = math.erf %1 : !B
  return %2 : !B
}

func.func @exp_before_and_log_after(%a: !T, %b: !H) -> !T {
  %zero = arith.constant dense<0.0> : !T
  %e = math.exp %a : !T
  %h = arith.truncf %e : !T to !H
  %y = linalg.matmul ins(%h, %b : !H, !H) outs(%zero : !T) -> !T
  %q = math.absf %y : !T
  %l = math.log %q : !T
  %s = math.sqrt %q : !T
  %z = arith.addf %l, %s : !T
  return %z : !T
}

func.func @mask(%a: !H, %b: !H, %m: tensor<40x40xi1>) -> tensor<40x40xi1> {
  %zero = arith.constant dense<0.0> : !T
  %y = linalg.matmul ins(%a, %b : !H, !H) outs(%zero : !T) -> !T
  %c = arith.cmpf ogt, %y, %zero : !T
  %x = arith.xori %c, %m : tensor<40x40xi1>
  return %x : tensor<40x40xi1>
}
