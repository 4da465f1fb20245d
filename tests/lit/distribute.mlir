// DEFINE: %{arch} =
// DEFINE: %{distribute} = gemmscope-opt %s --gs-configure='arch=%{arch},workgroup=32x32x32,subgroups=1x1,split_k=1' --gs-tile --gs-promote --gs-pipeline --gs-distribute | FileCheck %s --implicit-check-not='tensor<'

// REDEFINE: %{arch} = gfx942 set=intrinsic=MFMA_F32_16x16x16_F16
// RUN: %{distribute} --check-prefix=CDNA
// CDNA: llvm.mlir.global internal @matmul_kernel_shared() {{.*}} !llvm.array<4096 x i8>
// CDNA: "llvm.amdgcn.raw.ptr.buffer.load"{{.*}} -> vector<4xi32>
// CDNA: scf.for
// CDNA: "llvm.amdgcn.s.barrier"
// CDNA-COUNT-8: "llvm.amdgcn.mfma.f32.16x16x16f16"{{.*}} -> vector<4xf32>
// CDNA-NOT: mfma
// CDNA: scf.yield
// CDNA-COUNT-4: "llvm.amdgcn.raw.ptr.buffer.store"({{.*}}) : (vector<4xi32>

// REDEFINE: %{arch} = sm_80 set=copy=direct
// RUN: %{distribute} --check-prefix=AMPERE
// AMPERE: scf.for
// AMPERE: "llvm.nvvm.cp.async.wait.group"
// AMPERE: "llvm.nvvm.cp.async.cg.shared.global.16"
// AMPERE: "llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16"
// AMPERE: "llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16"
// AMPERE-COUNT-16: "llvm.nvvm.mma.m16n8k16.row.col.f32.f32"

// REDEFINE: %{arch} = pvc set=stages=1
// RUN: %{distribute} --check-prefix=XE
// XE-COUNT-16: llvm.call spir_funccc @{{.*}}intel_sub_group_f16_f16_matrix_mad_k16

// REDEFINE: %{arch} = gfx1030 set=stages=1
// RUN: %{distribute} --check-prefix=PLAIN
// PLAIN: arith.extf
// PLAIN: math.fma {{.*}} : vector<4xf32>

func.func @matmul(%a: tensor<256x512xf16>, %b: tensor<512x128xf16>) -> tensor<256x128xf32> {
  %zero = arith.constant dense<0.0> : tensor<256x128xf32>
  %c = linalg.matmul ins(%a, %b : tensor<256x512xf16>, tensor<512x128xf16>)
                     outs(%zero : tensor<256x128xf32>) -> tensor<256x128xf32>
  return %c : tensor<256x128xf32>
}
