// RUN: gemmscope-opt %s --gs-lower-to-llvm | FileCheck %s --implicit-check-not=arith. --implicit-check-not=scf.

// No device library is linked, so tanh must not become a call.
// CHECK-LABEL: llvm.func @kernel
// CHECK-NOT: tanh
// CHECK: llvm.cond_br
// CHECK: llvm.intr.fma
// CHECK-NOT: tanh
// CHECK: llvm.return
func.func @kernel(%out: !llvm.ptr<1>, %x: vector<4xf32>, %wanted: i1) {
  scf.if %wanted {
    %y = math.tanh %x : vector<4xf32>
    llvm.store %y, %out : vector<4xf32>, !llvm.ptr<1>
  }
  return
}
