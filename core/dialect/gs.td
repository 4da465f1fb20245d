include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Gs_Dialect : Dialect {
  let name = "gs";
  let cppNamespace = "::gs::ir";
  let summary = "GEMM kernels on the level of a workgroup's tiles";
  let description = [{
    A tile is a 2-D tensor whose encoding, a `#gs.layout`, says which lane holds which element.
    The `arith` and `math` ops apply to tiles as they do to any tensor. A is M x K and B is N x K.
  }];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

//===--- Attributes and types ---------------------------------------------------------------===//

class Gs_Attr<string name, string keyword> : AttrDef<Gs_Dialect, name> {
  let mnemonic = keyword;
  let genVerifyDecl = 1;
}

def Gs_TargetAttr : Gs_Attr<"Target", "target"> {
  let summary = "The architecture, product or family that a module is compiled for";
  let parameters = (ins StringRefParameter<>:$target);
  let assemblyFormat = "`<` $target `>`";
}

def Gs_ConfigAttr : Gs_Attr<"Config", "lowering_config"> {
  let summary = "Every decision that shapes a kernel; the passes obey it and decide nothing";
  let description = [{
    The fields are the keys of `--set`. `workgroup` counts elements, and `promote_operands` lists
    operand indices: 0 is A, 1 is B and 2 is the result. Without `cluster`, it is 1x1.
  }];
  let parameters = (ins StringRefParameter<>:$intrinsic, "::mlir::ArrayAttr":$workgroup,
                        "::mlir::ArrayAttr":$subgroups, "int":$subgroup_size,
                        "::mlir::ArrayAttr":$promote_operands, StringRefParameter<>:$copy,
                        StringRefParameter<>:$swizzle, "int":$stages, "int":$split_k,
                        "::mlir::BoolAttr":$data_tiling, "::mlir::BoolAttr":$tf32,
                        OptionalParameter<"::mlir::ArrayAttr">:$cluster);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Gs_LayoutAttr : Gs_Attr<"Layout", "layout"> {
  let summary = "A linear layout: one (row, column) basis per bit of register, lane and subgroup";
  let description = [{ It repeats along the rows and columns of a larger tile. }];
  let parameters = (ins ArrayRefParameter<"::gs::Coord">:$registers,
                        ArrayRefParameter<"::gs::Coord">:$lanes,
                        ArrayRefParameter<"::gs::Coord">:$subgroups);
  let assemblyFormat = [{
    `<` `registers` `=` custom<Bases>($registers) `,` `lanes` `=` custom<Bases>($lanes) `,`
    `subgroups` `=` custom<Bases>($subgroups) `>`
  }];
}

def Gs_EncodingAttr : Gs_Attr<"Encoding", "encoding"> {
  let summary = "The packed order of an operand or result under data tiling";
  let description = [{
    The matrix (B as N x K) is cut into tiles and padded with zeros. A tile's sides are split into
    the factors `rows` and `cols`, outermost first, and all of those are stored in the order of
    `permutation`.
  }];
  let parameters = (ins "::mlir::DenseI64ArrayAttr":$rows, "::mlir::DenseI64ArrayAttr":$cols,
                        "::mlir::DenseI64ArrayAttr":$permutation);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Gs_Edge : I32EnumAttr<"Edge", "What a tile's elements past the end of a view's axis are", [
    I32EnumAttrCase<"Inside", 0, "inside">, // there are none
    I32EnumAttrCase<"Clamped", 1, "clamped">, // copies of others; they reach no stored result
    I32EnumAttrCase<"Masked", 2, "masked">]> { // zero when loaded, and left out when stored
  let cppNamespace = "::gs::ir";
}

def Gs_ViewType : TypeDef<Gs_Dialect, "View"> {
  let mnemonic = "view";
  let summary = "A buffer seen as a batch of matrices";
  let parameters = (ins "::mlir::Type":$elementType);
  let assemblyFormat = "`<` $elementType `>`";
}

def Gs_Tile : Type<CPred<"::gs::ir::isTile($_self)">, "a 2-D tensor that its #gs.layout divides",
                   "::mlir::RankedTensorType">;
def Gs_SharedBuffer : MemRefRankOf<[AnyType], [3]>;

//===--- Operations -------------------------------------------------------------------------===//

class Gs_Op<string mnemonic, list<Trait> traits = []> : Op<Gs_Dialect, mnemonic, traits>;

def Gs_WorkgroupIdOp : Gs_Op<"workgroup_id", [Pure]> {
  let summary = "The workgroup's place in the grid";
  let arguments = (ins ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<2>]>:$dimension);
  let results = (outs I32:$result);
  let assemblyFormat = "$dimension attr-dict";
}

def Gs_ViewOp : Gs_Op<"view", [Pure]> {
  let summary = "The map from (batch, row, column) to an offset and an in-bounds test";
  let description = [{
    Each axis counts through loops of the listed sizes, the last one fastest. `index` takes all the
    loops to the indices of a strided array. An index of a `guarded` dimension may fall outside
    `shape`, or between elements where it has a divisor; the view is zero there. A size or stride is
    a number, or a map of the `symbols`.
  }];
  let arguments = (ins AnyType:$buffer, Variadic<I32>:$symbols, ArrayAttr:$batch, ArrayAttr:$rows,
                       ArrayAttr:$cols, AffineMapAttr:$index, ArrayAttr:$shape, ArrayAttr:$strides,
                       DefaultValuedAttr<I64Attr, "0">:$offset,
                       DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$guarded,
                       DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$divisors);
  let results = (outs Gs_ViewType:$result);
  let assemblyFormat = [{
    $buffer (`[` $symbols^ `]`)? `batch` $batch `rows` $rows `cols` $cols `index` $index
    `shape` $shape `strides` $strides (`offset` $offset^)? (`guarded` $guarded^)?
    (`divisors` $divisors^)? attr-dict `:` type($buffer) `->` qualified(type($result))
  }];
  let hasVerifier = 1;
}

// An op on the tile of a view that starts at (batch, row, col), a multiple of the tile's shape.
class Gs_WindowOp<string mnemonic, list<Trait> traits = []> : Gs_Op<mnemonic, traits> {
  dag window = (ins Gs_ViewType:$view, I32:$batch, I32:$row, I32:$col, Gs_Edge:$rowEdge,
                    Gs_Edge:$colEdge);
  string windowFormat = "$view `[` $batch `,` $row $rowEdge `,` $col $colEdge `]`";
  let hasVerifier = 1;
}

def Gs_LoadOp : Gs_WindowOp<"load", [MemoryEffects<[MemRead]>]> {
  let summary = "Loads a tile from global memory";
  let arguments = window;
  let results = (outs Gs_Tile:$tile);
  let assemblyFormat = windowFormat # "attr-dict `:` qualified(type($view)) `->` type($tile)";
}

def Gs_MaskOp : Gs_WindowOp<"mask", [Pure, AllTypesMatch<["tile", "result"]>]> {
  let summary = "Zeroes the elements that a load of the same window would have given as zero";
  let arguments = !con((ins Gs_Tile:$tile), window);
  let results = (outs Gs_Tile:$result);
  let assemblyFormat = "$tile `like`" # windowFormat #
                       "attr-dict `:` type($tile) `,` qualified(type($view))";
}

def Gs_StoreOp : Gs_WindowOp<"store", [MemoryEffects<[MemWrite]>]> {
  let summary = "Stores a tile to global memory, or adds it atomically";
  let arguments = !con((ins Gs_Tile:$tile), window, (ins UnitAttr:$atomic));
  let assemblyFormat = "(`atomic_add` $atomic^)? $tile `to`" # windowFormat #
                       "attr-dict `:` type($tile) `,` qualified(type($view))";
}

def Gs_DotOp : Gs_Op<"dot", [Pure, AllTypesMatch<["sums", "result"]>]> {
  let summary = "sums + a * transpose(b), with the config's intrinsic";
  let description = [{ If `swapped`, b is the instruction's first operand. }];
  let arguments = (ins Gs_Tile:$a, Gs_Tile:$b, Gs_Tile:$sums, UnitAttr:$swapped);
  let results = (outs Gs_Tile:$result);
  let assemblyFormat = [{
    $a `,` $b `,` $sums (`swapped` $swapped^)? attr-dict `:` type($a) `,` type($b) `->` type($sums)
  }];
  let hasVerifier = 1;
}

def Gs_SumLanesOp : Gs_Op<"sum_lanes", [Pure, AllTypesMatch<["tile", "result"]>]> {
  let summary = "Adds up the partial sums of the lanes whose numbers differ in the bits of `lanes`";
  let arguments = (ins Gs_Tile:$tile, I32Attr:$lanes);
  let results = (outs Gs_Tile:$result);
  let assemblyFormat = "$tile `over` $lanes attr-dict `:` type($tile)";
}

def Gs_SharedOp : Gs_Op<"shared", [Pure]> {
  let summary = "Slots for tiles in shared memory, starting at a byte offset";
  let description = [{
    `swizzle` lists, for each bit of an element's plain byte offset, the lower bits that it flips.
    Lines longer than `line` bytes are cut into panels, which lie one after the other.
  }];
  let arguments = (ins I32Attr:$offset, UnitAttr:$transposed, DefaultValuedAttr<I32Attr, "0">:$pad,
                       DefaultValuedAttr<DenseI32ArrayAttr, "{}">:$swizzle,
                       DefaultValuedAttr<I32Attr, "0">:$line);
  let results = (outs Gs_SharedBuffer:$buffer);
  let assemblyFormat = [{
    `at` $offset (`transposed` $transposed^)? (`pad` $pad^)? (`swizzle` $swizzle^)?
    (`line` $line^)? attr-dict `:` type($buffer)
  }];
  let hasVerifier = 1;
}

def Gs_WriteOp : Gs_Op<"write", [MemoryEffects<[MemWrite]>]> {
  let summary = "Writes a tile to a slot in shared memory";
  let arguments = (ins Gs_Tile:$tile, Gs_SharedBuffer:$buffer, I32:$slot);
  let assemblyFormat = "$tile `to` $buffer `[` $slot `]` attr-dict `:` type($tile) `,` type($buffer)";
  let hasVerifier = 1;
}

def Gs_ReadOp : Gs_Op<"read", [MemoryEffects<[MemRead]>]> {
  let summary = "Reads a tile from a slot in shared memory";
  let arguments = (ins Gs_SharedBuffer:$buffer, I32:$slot);
  let results = (outs Gs_Tile:$tile);
  let assemblyFormat = "$buffer `[` $slot `]` attr-dict `:` type($buffer) `->` type($tile)";
  let hasVerifier = 1;
}

def Gs_CopyOp : Gs_WindowOp<"copy", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "Starts copying a tile from global to shared memory, past the registers";
  let arguments = !con(window, (ins Gs_SharedBuffer:$buffer, I32:$slot, Gs_LayoutAttr:$layout,
                                    I32Attr:$bytes));
  let assemblyFormat = windowFormat # [{
    `to` $buffer `[` $slot `]` `in` qualified($layout) `by` $bytes `bytes` attr-dict
    `:` qualified(type($view)) `,` type($buffer)
  }];
}

def Gs_CommitOp : Gs_Op<"commit", [MemoryEffects<[MemWrite]>]> {
  let summary = "Closes a group of copies";
  let assemblyFormat = "attr-dict";
}

def Gs_WaitOp : Gs_Op<"wait", [MemoryEffects<[MemWrite]>]> {
  let summary = "Waits until at most `pending` of this lane's groups of copies are unfinished";
  let arguments = (ins I32Attr:$pending);
  let assemblyFormat = "`pending` $pending attr-dict";
}

def Gs_BarrierOp : Gs_Op<"barrier", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "Waits for the workgroup, and orders its accesses to shared memory";
  let assemblyFormat = "attr-dict";
}

//===--- Teams of subgroups that multiply straight from shared memory -----------------------===//

class Gs_OrderedOp<string mnemonic, list<Trait> traits = []>
    : Gs_Op<mnemonic, !listconcat([MemoryEffects<[MemRead, MemWrite]>], traits)>;

def Gs_StartDotOp : Gs_OrderedOp<"start_dot", [AllTypesMatch<["sums", "result"]>]> {
  let summary = "Starts sums + a * transpose(b), on the tiles in one slot of two shared buffers";
  let description = [{ Only another `start_dot` may use the result before `finish_dots` has. }];
  let arguments = (ins Gs_SharedBuffer:$a, Gs_SharedBuffer:$b, I32:$slot, Gs_Tile:$sums);
  let results = (outs Gs_Tile:$result);
  let assemblyFormat = [{
    $a `,` $b `[` $slot `]` `,` $sums attr-dict `:` type($a) `,` type($b) `->` type($sums)
  }];
  let hasVerifier = 1;
}

def Gs_FinishDotsOp : Gs_OrderedOp<"finish_dots", [AllTypesMatch<["sums", "result"]>]> {
  let summary = "Waits until at most `pending` of the team's dots are unfinished";
  let arguments = (ins Gs_Tile:$sums, I32Attr:$pending);
  let results = (outs Gs_Tile:$result);
  let assemblyFormat = "$sums `pending` $pending attr-dict `:` type($sums)";
}

//===--- Tile copies, between a producer and its consumers ----------------------------------===//

def Gs_Signals : MemRefRankOf<[I64], [1]>;
def Gs_Workgroups : ConfinedAttr<I32Attr, [IntMinValue<1>, IntMaxValue<8>]>;

def Gs_TileIdOp : Gs_OrderedOp<"tile_id"> {
  let summary = "Which of `count` tiles the rest of the kernel computes; pipelining loops over it";
  let arguments = (ins I32:$count);
  let results = (outs I32:$result);
  let assemblyFormat = "`of` $count attr-dict";
}

def Gs_GridSizeOp : Gs_Op<"grid_size", [Pure]> {
  let summary = "The number of workgroups along the grid's first dimension";
  let results = (outs I32:$result);
  let assemblyFormat = "attr-dict";
}

def Gs_SignalsOp : Gs_OrderedOp<"signals"> {
  let summary = "Sets up one signal per slot, at a byte offset of shared memory";
  let description = [{ A signal's phase, at first 0, ends and flips with every `arrivals` arrivals. }];
  let arguments = (ins I32Attr:$offset, I32Attr:$arrivals);
  let results = (outs Gs_Signals:$signals);
  let assemblyFormat = "`at` $offset `arrivals` $arrivals attr-dict `:` type($signals)";
}

def Gs_AwaitOp : Gs_OrderedOp<"await"> {
  let summary = "Waits until a slot's signal is past the phase";
  let arguments = (ins Gs_Signals:$signals, I32:$slot, I32:$phase);
  let assemblyFormat = "$signals `[` $slot `]` `phase` $phase attr-dict `:` type($signals)";
}

def Gs_ArriveOp : Gs_OrderedOp<"arrive"> {
  let summary = "Each team arrives once at a slot's signal, in all `workgroups` of its cluster";
  let arguments = (ins Gs_Signals:$signals, I32:$slot, Optional<I1>:$condition,
                       DefaultValuedAttr<Gs_Workgroups, "1">:$workgroups);
  let assemblyFormat = [{
    $signals `[` $slot `]` (`in` $workgroups^ `workgroups`)? (`if` $condition^)? attr-dict
    `:` type($signals)
  }];
}

def Gs_FetchOp : Gs_WindowOp<"fetch", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "Has the copy engine bring a tile to a slot, by the view's tensor map";
  let description = [{
    With `signals` it returns at once, and arrives at the slot's signal when the tile has landed.
    Only that form can be distributed. With `multicast`, each workgroup of a cluster of that many
    brings its share of the tile to all of them.
  }];
  let arguments = !con(window, (ins AnyType:$map, Gs_SharedBuffer:$buffer, I32:$slot,
                                    Optional<Gs_Signals>:$signals,
                                    DefaultValuedAttr<Gs_Workgroups, "1">:$multicast));
  let assemblyFormat = windowFormat # [{
    `by` $map `to` $buffer `[` $slot `]` (`multicast` $multicast^)?
    (`signals` `(` $signals^ `:` type($signals) `)`)? attr-dict
    `:` qualified(type($view)) `,` type($map) `,` type($buffer)
  }];
}

def Gs_SendOp : Gs_WindowOp<"send", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "Has the copy engine start storing a tile, by the view's tensor map";
  let description = [{
    Each team cuts its part into pieces of a slot's shape, which go round its share of the slots.
  }];
  let arguments = !con((ins Gs_Tile:$tile), window, (ins AnyType:$map, Gs_SharedBuffer:$buffer));
  let assemblyFormat = "$tile `through` $buffer `to`" # windowFormat # [{
    `by` $map attr-dict `:` type($tile) `,` type($buffer) `,` qualified(type($view)) `,` type($map)
  }];
}

def Gs_FinishSendsOp : Gs_OrderedOp<"finish_sends"> {
  let summary = "The threads that send wait until their sends have read their slots";
  let assemblyFormat = "attr-dict";
}

def Gs_RolesOp : Gs_OrderedOp<"roles", [NoTerminator, NoRegionArguments, SingleBlock]> {
  let summary = "After a barrier of the cluster, one thread of an extra team produces; the rest consume";
  let regions = (region SizedRegion<1>:$producer, SizedRegion<1>:$consumers);
  let assemblyFormat = "`producer` $producer `consumers` $consumers attr-dict";
}
