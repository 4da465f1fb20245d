// Each printed stage parses, and its pass makes the next one from that text alone.
// DEFINE: %{lower} = gemmscope lower %s --arch gfx950 --stage
// RUN: %{lower} configured | gemmscope-opt --gs-tile -o %t.made
// RUN: %{lower} tiled | gemmscope-opt | diff - %t.made
// RUN: %{lower} tiled | gemmscope-opt --gs-promote -o %t.made
// RUN: %{lower} promoted | gemmscope-opt | diff - %t.made
// RUN: %{lower} promoted | gemmscope-opt --gs-pipeline -o %t.made
// RUN: %{lower} pipelined | gemmscope-opt | diff - %t.made
// RUN: %{lower} pipelined | gemmscope-opt --gs-distribute -o %t.made
// RUN: %{lower} distributed | gemmscope-opt | diff - %t.made
// RUN: %{lower} llvm | llvm-as -o %t.bc
// RUN: %{lower} binary -o %t.hsaco
// RUN: llvm-objdump -d %t.hsaco | FileCheck %s

// CHECK: <matmul_kernel>:
// CHECK: v_mfma_f32_
func.func @matmul(%a: tensor<77x200xf16>, %b: tensor<200x136xf16>) -> tensor<77x136xf32> {
  %zero = arith.constant dense<0.0> : tensor<77x136xf32>
  %c = linalg.matmul ins(%a, %b : tensor<77x200xf16>, tensor<200x136xf16>)
                     outs(%zero : tensor<77x136xf32>) -> tensor<77x136xf32>
  return %c : tensor<77x136xf32>
}
