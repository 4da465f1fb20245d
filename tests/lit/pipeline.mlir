// DEFINE: %{set} =
// DEFINE: %{pipeline} = gemmscope-opt %s --gs-configure='arch=sm_80 set=workgroup=64x64x32,split_k=1,%{set}' --gs-tile --gs-promote --gs-pipeline | FileCheck %s

// REDEFINE: %{set} = copy=registers,stages=2
// RUN: %{pipeline} --check-prefix=REGISTERS
// REGISTERS-COUNT-2: gs.write
// REGISTERS: %[[A1:.+]] = gs.load {{.*}} %c32_i32 inside]
// REGISTERS: scf.for {{.*}} %[[A:[a-z0-9]+]] = %[[A1]]
// REGISTERS-NEXT: gs.barrier
// REGISTERS: gs.dot
// REGISTERS-NEXT: gs.barrier
// REGISTERS: gs.write %[[A]]
// REGISTERS: %[[AHEAD:.+]] = arith.minui %{{.+}}, %c480_i32
// REGISTERS-COUNT-2: gs.load {{.*}} %[[AHEAD]] inside]
// REGISTERS-NEXT: scf.yield

// With two slots, one barrier per trip is enough.
// REDEFINE: %{set} = copy=registers,stages=3
// RUN: %{pipeline} --check-prefix=TWO-SLOTS --implicit-check-not=gs.barrier
// TWO-SLOTS: memref<2x64x32xf16, 3>
// TWO-SLOTS: scf.for
// TWO-SLOTS-NEXT: arith.xori
// TWO-SLOTS-NEXT: gs.barrier

// REDEFINE: %{set} = copy=direct,stages=4
// RUN: %{pipeline} --check-prefix=DIRECT
// DIRECT-COUNT-3: gs.commit
// DIRECT: scf.for
// DIRECT-NEXT: gs.wait pending 2
// DIRECT-NEXT: gs.barrier
// DIRECT-COUNT-2: gs.copy
// DIRECT-NEXT: gs.commit
// DIRECT: gs.dot
// DIRECT: scf.yield
// DIRECT: gs.wait pending 0

// REDEFINE: %{set} = copy=registers,stages=1
// RUN: %{pipeline} --check-prefix=UNTOUCHED
// UNTOUCHED-NOT: gs.load
// UNTOUCHED: scf.for
// UNTOUCHED-NEXT: gs.load

func.func @matmul(%a: tensor<256x512xf16>, %b: tensor<512x128xf16>) -> tensor<256x128xf32> {
  %zero = arith.constant dense<0.0> : tensor<256x128xf32>
  %c = linalg.matmul ins(%a, %b : tensor<256x512xf16>, tensor<512x128xf16>)
                     outs(%zero : tensor<256x128xf32>) -> tensor<256x128xf32>
  return %c : tensor<256x128xf32>
}
