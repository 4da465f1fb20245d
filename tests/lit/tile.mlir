// RUN: gemmscope-opt %s --gs-configure='arch=gfx942 set=workgroup=64x64x32,split_k=1' --gs-tile | FileCheck %s
// RUN: gemmscope-opt %s --gs-configure='arch=gfx942 op=1 set=workgroup=64x64x32,split_k=1' --gs-tile | FileCheck %s --check-prefix=RAGGED
// RUN: gemmscope-opt %s --gs-configure='arch=gfx942 set=workgroup=64x64x32,split_k=2' --gs-tile | FileCheck %s --check-prefix=ATOMIC
// RUN: gemmscope-opt %s --gs-configure='arch=gfx1030 set=workgroup=64x64x16,split_k=2' --gs-tile | FileCheck %s --check-prefix=WORKSPACE
// RUN: not gemmscope-opt %s --gs-tile 2>&1 | FileCheck %s --check-prefix=UNCONFIGURED

// UNCONFIGURED: error: expected one op with a #gs.lowering_config, and found 0

// Sizes that the tile divides need no masks.
// CHECK-LABEL: func.func @whole_kernel
// CHECK: %[[A:.+]] = gs.view %arg0 batch [] rows [256] cols [512]
// CHECK: %[[B:.+]] = gs.view %arg1 batch [] rows [128] cols [512]
// CHECK: %[[SUMS:.+]] = scf.for %[[K:.+]] = %c0_i32 to %c512_i32 step %c32_i32 iter_args(%[[SO_FAR:.+]] = %
// CHECK:   %[[TA:.+]] = gs.load %[[A]][%{{.+}}, %{{.+}} inside, %[[K]] inside] {{.*}} tensor<64x32xf16
// CHECK:   %[[TB:.+]] = gs.load %[[B]][%{{.+}}, %{{.+}} inside, %[[K]] inside]
// CHECK:   gs.dot %[[TA]], %[[TB]], %[[SO_FAR]]
// CHECK: gs.store %[[SUMS]] to %{{.+}}[%{{.+}}, %{{.+}} inside, %{{.+}} inside]
// CHECK-NOT: func.func

// ATOMIC: gs.workgroup_id 1
// ATOMIC: gs.store atomic_add
// ATOMIC-NOT: func.func

// gfx1030 has no atomic add for f32.
// WORKSPACE-LABEL: func.func @whole_kernel
// WORKSPACE: gs.view %arg3 batch [2] rows [256] cols [128]
// WORKSPACE-LABEL: func.func @whole_finish
// WORKSPACE-COUNT-2: gs.load
// WORKSPACE: arith.addf
// WORKSPACE: gs.view %arg2
func.func @whole(%a: tensor<256x512xf16>, %b: tensor<512x128xf16>) -> tensor<256x128xf32> {
  %zero = arith.constant dense<0.0> : tensor<256x128xf32>
  %c = linalg.matmul ins(%a, %b : tensor<256x512xf16>, tensor<512x128xf16>)
                     outs(%zero : tensor<256x128xf32>) -> tensor<256x128xf32>
  return %c : tensor<256x128xf32>
}

// Only the axes that need it have an edge, and only K needs zeros.
// RAGGED-LABEL: func.func @ragged_kernel
// RAGGED: gs.load %{{.+}} clamped, %{{.+}} masked]
// RAGGED: gs.load %{{.+}} inside, %{{.+}} masked]
// RAGGED: gs.store %{{.+}} masked, %{{.+}} inside]
func.func @ragged(%a: tensor<77x200xf16>, %b: tensor<200x128xf16>) -> tensor<77x128xf32> {
  %zero = arith.constant dense<0.0> : tensor<77x128xf32>
  %c = linalg.matmul ins(%a, %b : tensor<77x200xf16>, tensor<200x128xf16>)
                     outs(%zero : tensor<77x128xf32>) -> tensor<77x128xf32>
  return %c : tensor<77x128xf32>
}
