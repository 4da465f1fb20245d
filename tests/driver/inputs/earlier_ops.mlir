// Products whose operands come from other ops.
!T = tensor<24x24xf32>
func.func @attention(%q: !T, %k: !T, %v: !T) -> !T {
  %zero = arith.constant dense<0.0> : !T
  %scores = linalg.matmul ins(%q, %k : !T, !T) outs(%zero : !T) -> !T
  %p = linalg.softmax dimension(1) ins(%scores : !T) outs(%zero : !T) -> !T
  %y = linalg.matmul ins(%p, %v : !T, !T) outs(%zero : !T) -> !T
  return %y : !T
}

func.func private @elsewhere(!T) -> !T
func.func @after_a_call(%x: !T, %w: !T) -> !T {
  %zero = arith.constant dense<0.0> : !T
  %a = func.call @elsewhere(%x) : (!T) -> !T
  %y = linalg.matmul ins(%a, %w : !T, !T) outs(%zero : !T) -> !T
  return %y : !T
}

func.func @in_a_loop(%x: !T, %w: !T, %steps: index) -> !T {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %y = scf.for %i = %c0 to %steps step %c1 iter_args(%state = %x) -> !T {
    %next = linalg.matmul ins(%state, %w : !T, !T) outs(%x : !T) -> !T
    scf.yield %next : !T
  }
  return %y : !T
}
