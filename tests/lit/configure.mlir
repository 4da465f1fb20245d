// RUN: gemmscope-opt %s --gs-configure='arch=mi300x op=1 set=stages=1,{promote_operands=0,2}' | FileCheck %s
// RUN: not gemmscope-opt %s --gs-configure 2>&1 | FileCheck %s --check-prefix=NO-TARGET
// RUN: not gemmscope-opt %s --gs-configure=arch=gfx924 2>&1 | FileCheck %s --check-prefix=TYPO
// RUN: not gemmscope-opt %s --gs-configure='arch=gfx942 op=2' 2>&1 | FileCheck %s --check-prefix=NO-OP
// RUN: gemmscope-opt %s --gs-configure='arch=gfx1100 set=copy=direct' --verify-diagnostics

// NO-TARGET: error: no target
// TYPO: error: {{.*}}gfx942
// NO-OP: error: there is no op 2: the module has 2

// CHECK: #[[CONFIG:.+]] = #gs.lowering_config<intrinsic = "MFMA_F32_{{.*}}_F16"
// CHECK-SAME: promote_operands = [0, 2], {{.*}} stages = 1
// CHECK: module attributes {gs.target = #gs.target<"mi300x">}

// CHECK: func.func @untouched
// CHECK: linalg.matmul ins
func.func @untouched(%a: tensor<64x64xf16>, %b: tensor<64x64xf16>) -> tensor<64x64xf32> {
  %zero = arith.constant dense<0.0> : tensor<64x64xf32>
  // expected-error @below {{copy=direct: gfx1100 cannot load from global straight to shared memory}}
  %c = linalg.matmul ins(%a, %b : tensor<64x64xf16>, tensor<64x64xf16>)
                     outs(%zero : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %c : tensor<64x64xf32>
}

// CHECK: func.func @chosen
// CHECK: linalg.matmul {gs.lowering_config = #[[CONFIG]]}
func.func @chosen(%a: tensor<256x128xf16>, %b: tensor<128x256xf16>) -> tensor<256x256xf32> {
  %zero = arith.constant dense<0.0> : tensor<256x256xf32>
  %c = linalg.matmul ins(%a, %b : tensor<256x128xf16>, tensor<128x256xf16>)
                     outs(%zero : tensor<256x256xf32>) -> tensor<256x256xf32>
  return %c : tensor<256x256xf32>
}
