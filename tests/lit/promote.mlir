// DEFINE: %{set} =
// DEFINE: %{promote} = gemmscope-opt %s --gs-configure='arch=gfx950 set=workgroup=64x64x64,split_k=1,%{set}' --gs-tile --gs-promote | FileCheck %s

// REDEFINE: %{set} = copy=registers,stages=1,{promote_operands=0,1}
// RUN: %{promote} --check-prefix=BOTH
// BOTH: %[[SA:.+]] = gs.shared at 0 swizzle [{{.+}}] : memref<1x64x64xf16, 3>
// BOTH: %[[SB:.+]] = gs.shared at 8192 transposed swizzle
// BOTH: scf.for
// BOTH-NEXT: %[[A:.+]] = gs.load
// BOTH-NEXT: %[[B:.+]] = gs.load
// BOTH-NEXT: gs.barrier
// BOTH-NEXT: gs.write %[[A]] to %[[SA]]
// BOTH-NEXT: gs.write %[[B]] to %[[SB]]
// BOTH-NEXT: gs.barrier
// BOTH-NEXT: %[[FA:.+]] = gs.read %[[SA]]
// BOTH-NEXT: %[[FB:.+]] = gs.read %[[SB]]
// BOTH-NEXT: gs.dot %[[FA]], %[[FB]]

// REDEFINE: %{set} = copy=registers,promote_operands=1,swizzle=pad
// RUN: %{promote} --check-prefix=ONLY-B
// ONLY-B: %[[SB:.+]] = gs.shared at 0 transposed pad 16 :
// ONLY-B: scf.for
// ONLY-B-NEXT: %[[A:.+]] = gs.load
// ONLY-B: %[[FB:.+]] = gs.read %[[SB]]
// ONLY-B-NEXT: gs.dot %[[A]], %[[FB]]

// REDEFINE: %{set} = copy=direct,stages=3
// RUN: %{promote} --check-prefix=DIRECT
// DIRECT: gs.shared at 0 {{.*}} memref<3x64x64xf16, 3>
// DIRECT-NOT: gs.load
// DIRECT-COUNT-2: gs.copy {{.*}} by 16 bytes
// DIRECT-NEXT: gs.commit
// DIRECT-NEXT: gs.wait pending 0
// DIRECT-NEXT: gs.barrier

// REDEFINE: %{set} = promote_operands=2
// RUN: %{promote} --check-prefix=RESULT
// RESULT: %[[SUMS:.+]] = scf.for
// RESULT: %[[SC:.+]] = gs.shared at 0 {{.*}} memref<1x64x64xf32, 3>
// RESULT: gs.write %[[SUMS]] to %[[SC]]
// RESULT: %[[C:.+]] = gs.read %[[SC]]
// RESULT: gs.store %[[C]]

// REDEFINE: %{set} = promote_operands=none
// RUN: %{promote} --check-prefix=NONE --implicit-check-not=gs.shared --implicit-check-not=gs.barrier
// NONE: gs.dot

func.func @matmul(%a: tensor<256x512xf16>, %b: tensor<512x128xf16>) -> tensor<256x128xf32> {
  %zero = arith.constant dense<0.0> : tensor<256x128xf32>
  %c = linalg.matmul ins(%a, %b : tensor<256x512xf16>, tensor<512x128xf16>)
                     outs(%zero : tensor<256x128xf32>) -> tensor<256x128xf32>
  return %c : tensor<256x128xf32>
}
