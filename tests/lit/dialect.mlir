// RUN: gemmscope-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{Did you mean gfx942}}
module attributes {gs.target = #gs.target<"gfx924">} {}

// -----

// expected-error @below {{copy=dma: expected how operands reach shared memory}}
#config = #gs.lowering_config<intrinsic = "none", workgroup = [64, 64, 16], subgroups = [2, 2], subgroup_size = 64, promote_operands = [0, 1], copy = "dma", swizzle = "xor", stages = 2, split_k = 1, data_tiling = false, tf32 = false>

// -----

// expected-error @below {{promote_operands=0,3: expected the operands}}
#config = #gs.lowering_config<intrinsic = "none", workgroup = [64, 64, 16], subgroups = [2, 2], subgroup_size = 64, promote_operands = [0, 3], copy = "registers", swizzle = "xor", stages = 2, split_k = 1, data_tiling = false, tf32 = false>

// -----

// expected-error @below {{the layout leaves out elements of its tile}}
#layout = #gs.layout<registers = [[0, 2]], lanes = [[1, 0]], subgroups = []>

// -----

#layout = #gs.layout<registers = [], lanes = [[1, 0], [0, 1]], subgroups = []>
func.func @shapes(%a: tensor<2x4xf32, #layout>, %b: tensor<2x2xf32, #layout>) {
  // expected-error @below {{needs tiles of M x K, N x K and M x N}}
  %c = gs.dot %a, %b, %b : tensor<2x4xf32, #layout>, tensor<2x2xf32, #layout> -> tensor<2x2xf32, #layout>
  return
}

// -----

func.func @swizzle() {
  // expected-error @below {{can flip only lower bits}}
  %s = gs.shared at 0 swizzle [0, 2] : memref<1x8x8xf32, 3>
  return
}
