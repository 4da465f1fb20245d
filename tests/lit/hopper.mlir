// The stages of a kernel with a producer parse, and each pass makes the next from that text alone.
// DEFINE: %{lower} = gemmscope lower %s --arch sm_90a --set copy=tma --set workgroup=128x64x64 \
// DEFINE:   --set stages=3 --set split_k=1 --set promote_operands=0,1,2 --stage
// RUN: %{lower} tiled | gemmscope-opt --gs-promote -o %t.made
// RUN: %{lower} promoted | gemmscope-opt | diff - %t.made
// RUN: %{lower} promoted | gemmscope-opt --gs-pipeline -o %t.made
// RUN: %{lower} pipelined | gemmscope-opt | diff - %t.made
// RUN: FileCheck %s < %t.made
// RUN: %{lower} pipelined | gemmscope-opt --gs-distribute -o %t.made
// RUN: %{lower} distributed | gemmscope-opt | diff - %t.made

// CHECK: %[[FULL:.*]] = gs.signals at {{.*}} arrivals 2 : memref<3xi64>
// CHECK: %[[FREE:.*]] = gs.signals
// CHECK: gs.roles producer
// CHECK:   gs.await %[[FREE]]
// CHECK-COUNT-2: gs.fetch {{.*}} signals(%[[FULL]]
// CHECK: consumers
// CHECK:   gs.await %[[FULL]]
// CHECK:   gs.start_dot
// CHECK:   gs.finish_dots {{.*}} pending 1
// CHECK:   gs.arrive %[[FREE]]
// CHECK:   gs.finish_dots {{.*}} pending 0
// CHECK:   gs.send
func.func @matmul(%a: tensor<177x200xf16>, %b: tensor<200x136xf16>) -> tensor<177x136xf32> {
  %zero = arith.constant dense<0.0> : tensor<177x136xf32>
  %c = linalg.matmul ins(%a, %b : tensor<177x200xf16>, tensor<200x136xf16>)
                     outs(%zero : tensor<177x136xf32>) -> tensor<177x136xf32>
  return %c : tensor<177x136xf32>
}
