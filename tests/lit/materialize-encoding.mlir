// DEFINE: %{set} = data_tiling=true,intrinsic=MFMA_F32_16x16x4_F32,workgroup=16x16x16
// DEFINE: %{configure} = gemmscope-opt %s --gs-configure="arch=gfx942 set=%{set}"
// RUN: %{configure} | FileCheck %s --check-prefixes=BOTH,ENCODED
// RUN: %{configure} --gs-materialize-encoding | gemmscope-opt | FileCheck %s --check-prefixes=BOTH,PACKED

// The kernels are the same whether or not the encodings were written out.
// RUN: %{configure} --gs-tile -o %t.direct
// RUN: %{configure} --gs-materialize-encoding | gemmscope-opt --gs-tile | diff - %t.direct
// RUN: FileCheck %s --check-prefix=TILED < %t.direct

// The pass obeys any encoding, but kernels need the one that their fragments have.
// DEFINE: %{other} = %{configure} | sed 's/permutation = .2, 0, 1./permutation = [1, 0, 2]/'
// RUN: %{other} | gemmscope-opt --gs-materialize-encoding | FileCheck %s --check-prefix=OTHER
// RUN: %{other} | not gemmscope-opt --gs-tile 2>&1 | FileCheck %s --check-prefix=REFUSED

// BOTH-DAG: #[[AB:encoding[0-9]*]] = #gs.encoding<rows = [16], cols = [4, 4], permutation = [2, 0, 1]>
// BOTH-DAG: #[[C:encoding[0-9]*]] = #gs.encoding<rows = [4, 4], cols = [16], permutation = [0, 2, 1]>
// ENCODED: linalg.matmul {gs.encodings = [#[[AB]], #[[AB]], #[[C]]]

// PACKED: linalg.pack %arg0 {{.*}} inner_tiles = [16, 16] {{.*}} -> tensor<16x33x16x16xf32>
// PACKED: tensor.expand_shape {{.*}} into tensor<16x33x16x4x4xf32>
// PACKED: linalg.transpose {{.*}} tensor<16x33x4x16x4xf32>) permutation = [0, 1, 4, 2, 3]
// PACKED: linalg.pack %arg1 {{.*}} outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] {{.*}} -> tensor<?x33x16x16xf32>
// PACKED: linalg.generic {{.*}} : tensor<16x33x4x16x4xf32>, tensor<?x33x4x16x4xf32>) outs({{.*}} : tensor<16x?x4x16x4xf32>)
// PACKED: linalg.transpose {{.*}} permutation = [0, 1, 2, 4, 3]
// PACKED: tensor.collapse_shape {{.*}} into tensor<16x?x16x16xf32>
// PACKED: linalg.unpack {{.*}} -> tensor<255x?xf32>

// TILED-LABEL: func.func @matmul_pack_a
// TILED:         gs.view {{.*}} rows [16] cols [4, 4] {{.*}} shape [528, 4, 16, 4] strides [256, 64, 4, 1]
// TILED-LABEL: func.func @matmul_pack_b
// TILED-LABEL: func.func @matmul_kernel
// TILED-NOT:     masked
// TILED:         gs.dot
// TILED-NOT:     math.exp
// TILED-LABEL: func.func @matmul_unpack
// TILED:         math.exp

// OTHER: tensor<16x33x4x16x4xf32>) permutation = [0, 1, 3, 2, 4]
// REFUSED: the encodings are not those that the config's fragments need
func.func @matmul(%a: tensor<255x513xf32>, %b: tensor<513x?xf32>, %c: tensor<255x?xf32>)
    -> tensor<255x?xf32> {
  %sum = linalg.matmul ins(%a, %b : tensor<255x513xf32>, tensor<513x?xf32>)
                       outs(%c : tensor<255x?xf32>) -> tensor<255x?xf32>
  %result = math.exp %sum : tensor<255x?xf32>
  return %result : tensor<255x?xf32>
}
