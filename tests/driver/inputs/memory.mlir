// Results that share their memory with something that must stay as it is.
!Rows = memref<21x30xf32, strided<[37, 1], offset: 5>>
func.func @strided_result(%a: memref<21x48xf16>, %b: memref<48x30xf16, strided<[1, 50]>>, %c: !Rows) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%c : !Rows)
  linalg.matmul ins(%a, %b : memref<21x48xf16>, memref<48x30xf16, strided<[1, 50]>>) outs(%c : !Rows)
  return
}

!Window = memref<21x30xf32, strided<[40, 1], offset: 83>>
func.func @window_of_result(%a: memref<21x48xf32>, %b: memref<48x30xf32>, %c: memref<25x40xf32>) {
  %window = memref.subview %c[2, 3] [21, 30] [1, 1] : memref<25x40xf32> to !Window
  linalg.matmul ins(%a, %b : memref<21x48xf32>, memref<48x30xf32>) outs(%window : !Window)
  return
}

func.func @through_a_temporary(%a: memref<21x48xf16>, %b: memref<48x30xf16>, %bias: memref<30xf32>, %y: memref<21x30xf32>) {
  %sum = memref.alloc() : memref<21x30xf32>
  linalg.broadcast ins(%bias : memref<30xf32>) outs(%sum : memref<21x30xf32>) dimensions = [0]
  linalg.matmul ins(%a, %b : memref<21x48xf16>, memref<48x30xf16>) outs(%sum : memref<21x30xf32>)
  linalg.abs ins(%sum : memref<21x30xf32>) outs(%y : memref<21x30xf32>)
  memref.dealloc %sum : memref<21x30xf32>
  return
}

!Repeated = memref<3x16x12xf16, strided<[0, 12, 1]>>
func.func @stride_of_zero(%a: memref<3x10x16xf16>, %b: !Repeated, %c: memref<3x10x12xf32>) {
  linalg.batch_matmul ins(%a, %b : memref<3x10x16xf16>, !Repeated) outs(%c : memref<3x10x12xf32>)
  return
}
