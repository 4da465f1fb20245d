; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@global_smem = external addrspace(3) global [0 x i8], align 16

; Function Attrs: nounwind
define ptx_kernel void @tensor_maps(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %0, i32 %1, i32 %2, i64 %3, i64 %4, ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %5, i32 %6, i32 %7, i64 %8, i64 %9, ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %10, i32 %11, i32 %12, i64 %13, i64 %14, ptr addrspace(1) readnone captures(none) %15, ptr addrspace(1) readnone captures(none) %16) local_unnamed_addr #0 {
  %18 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %19 = udiv i32 %18, 7
  %20 = shl i32 %19, 6
  %21 = mul i32 %19, 7
  %.decomposed = sub i32 %18, %21
  %22 = shl nuw nsw i32 %.decomposed, 4
  %23 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %24 = and i32 %23, 127
  %25 = icmp eq i32 %24, 0
  tail call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], 1;", "b,r"(i1 %25, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 30720)) #5
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  tail call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], 1;", "b,r"(i1 %25, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 30728)) #5
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  tail call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], 1;", "b,r"(i1 %25, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 30736)) #5
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  tail call void asm sideeffect "@$0 mbarrier.arrive.expect_tx.shared.b64 _, [$1], 10240;", "b,r"(i1 %25, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 30720)) #5
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %26 = tail call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  %27 = extractvalue { i32, i1 } %26, 1
  %28 = icmp samesign ult i32 %24, 32
  %29 = and i1 %28, %27
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %29, ptr addrspace(3) @global_smem, ptr nonnull %0, i32 0, i32 %20, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 30720)) #5
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %30 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  %31 = extractvalue { i32, i1 } %30, 1
  %32 = and i1 %28, %31
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 24576), ptr nonnull %5, i32 0, i32 %22, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 30720)) #5
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void asm sideeffect "@$0 mbarrier.arrive.expect_tx.shared.b64 _, [$1], 10240;", "b,r"(i1 %25, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 30728)) #5
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %33 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  %34 = extractvalue { i32, i1 } %33, 1
  %35 = and i1 %28, %34
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %35, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), ptr nonnull %0, i32 64, i32 %20, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 30728)) #5
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %36 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  %37 = extractvalue { i32, i1 } %36, 1
  %38 = and i1 %28, %37
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %38, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 26624), ptr nonnull %5, i32 64, i32 %22, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 30728)) #5
  br label %39

39:                                               ; preds = %17, %39
  %40 = phi i32 [ 0, %17 ], [ %57, %39 ]
  %41 = phi i32 [ -1, %17 ], [ %55, %39 ]
  %42 = phi i32 [ 1, %17 ], [ %124, %39 ]
  %43 = phi float [ 0.000000e+00, %17 ], [ %114, %39 ]
  %44 = phi float [ 0.000000e+00, %17 ], [ %115, %39 ]
  %45 = phi float [ 0.000000e+00, %17 ], [ %116, %39 ]
  %46 = phi float [ 0.000000e+00, %17 ], [ %117, %39 ]
  %47 = phi float [ 0.000000e+00, %17 ], [ %118, %39 ]
  %48 = phi float [ 0.000000e+00, %17 ], [ %119, %39 ]
  %49 = phi float [ 0.000000e+00, %17 ], [ %120, %39 ]
  %50 = phi float [ 0.000000e+00, %17 ], [ %121, %39 ]
  %51 = phi i32 [ 0, %17 ], [ %139, %39 ]
  %52 = icmp eq i32 %51, 0
  %53 = add i32 %41, 1
  %54 = icmp sgt i32 %53, 2
  %55 = select i1 %54, i32 0, i32 %53
  %56 = zext i1 %54 to i32
  %57 = xor i32 %40, %56
  %58 = getelementptr i64, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 30720), i32 %55
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void asm sideeffect "\0A{\0A\09.reg .pred complete;\0A\09waitLoop:\0A\09mbarrier.try_wait.parity.shared.b64 complete, [$0], $1;\0A\09@!complete bra.uni waitLoop;\0A}\0A", "r,r"(ptr addrspace(3) %58, i32 %57) #5
  %.idx = shl i32 %55, 11
  %59 = getelementptr i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 24576), i32 %.idx
  %.idx1 = shl i32 %55, 13
  %60 = getelementptr i8, ptr addrspace(3) @global_smem, i32 %.idx1
  %61 = ptrtoint ptr addrspace(3) %60 to i32
  %62 = lshr exact i32 %61, 4
  %63 = and i32 %62, 16383
  %64 = zext nneg i32 %63 to i64
  %65 = ptrtoint ptr addrspace(3) %59 to i32
  %66 = lshr exact i32 %65, 4
  %67 = and i32 %66, 16383
  %68 = zext nneg i32 %67 to i64
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %69 = or disjoint i64 %64, 4611686293305294848
  %70 = or disjoint i64 %68, 4611686293305294848
  %71 = call { float, float, float, float, float, float, float, float } asm sideeffect "wgmma.mma_async.sync.aligned.m64n16k16.f32.bf16.bf16 {$0,$1,$2,$3,$4,$5,$6,$7}, $16, $17, $18, 1, 1, 0, 0;", "=f,=f,=f,=f,=f,=f,=f,=f,0,1,2,3,4,5,6,7,l,l,b"(float %43, float %44, float %45, float %46, float %47, float %48, float %49, float %50, i64 %69, i64 %70, i1 true) #5
  %72 = add nuw nsw i64 %64, 4611686293305294850
  %73 = add nuw nsw i64 %68, 4611686293305294850
  %74 = extractvalue { float, float, float, float, float, float, float, float } %71, 0
  %75 = extractvalue { float, float, float, float, float, float, float, float } %71, 1
  %76 = extractvalue { float, float, float, float, float, float, float, float } %71, 2
  %77 = extractvalue { float, float, float, float, float, float, float, float } %71, 3
  %78 = extractvalue { float, float, float, float, float, float, float, float } %71, 4
  %79 = extractvalue { float, float, float, float, float, float, float, float } %71, 5
  %80 = extractvalue { float, float, float, float, float, float, float, float } %71, 6
  %81 = extractvalue { float, float, float, float, float, float, float, float } %71, 7
  %82 = call { float, float, float, float, float, float, float, float } asm sideeffect "wgmma.mma_async.sync.aligned.m64n16k16.f32.bf16.bf16 {$0,$1,$2,$3,$4,$5,$6,$7}, $16, $17, $18, 1, 1, 0, 0;", "=f,=f,=f,=f,=f,=f,=f,=f,0,1,2,3,4,5,6,7,l,l,b"(float %74, float %75, float %76, float %77, float %78, float %79, float %80, float %81, i64 %72, i64 %73, i1 true) #5
  %83 = add nuw nsw i64 %64, 4611686293305294852
  %84 = add nuw nsw i64 %68, 4611686293305294852
  %85 = extractvalue { float, float, float, float, float, float, float, float } %82, 0
  %86 = extractvalue { float, float, float, float, float, float, float, float } %82, 1
  %87 = extractvalue { float, float, float, float, float, float, float, float } %82, 2
  %88 = extractvalue { float, float, float, float, float, float, float, float } %82, 3
  %89 = extractvalue { float, float, float, float, float, float, float, float } %82, 4
  %90 = extractvalue { float, float, float, float, float, float, float, float } %82, 5
  %91 = extractvalue { float, float, float, float, float, float, float, float } %82, 6
  %92 = extractvalue { float, float, float, float, float, float, float, float } %82, 7
  %93 = call { float, float, float, float, float, float, float, float } asm sideeffect "wgmma.mma_async.sync.aligned.m64n16k16.f32.bf16.bf16 {$0,$1,$2,$3,$4,$5,$6,$7}, $16, $17, $18, 1, 1, 0, 0;", "=f,=f,=f,=f,=f,=f,=f,=f,0,1,2,3,4,5,6,7,l,l,b"(float %85, float %86, float %87, float %88, float %89, float %90, float %91, float %92, i64 %83, i64 %84, i1 true) #5
  %94 = add nuw nsw i64 %64, 4611686293305294854
  %95 = add nuw nsw i64 %68, 4611686293305294854
  %96 = extractvalue { float, float, float, float, float, float, float, float } %93, 0
  %97 = extractvalue { float, float, float, float, float, float, float, float } %93, 1
  %98 = extractvalue { float, float, float, float, float, float, float, float } %93, 2
  %99 = extractvalue { float, float, float, float, float, float, float, float } %93, 3
  %100 = extractvalue { float, float, float, float, float, float, float, float } %93, 4
  %101 = extractvalue { float, float, float, float, float, float, float, float } %93, 5
  %102 = extractvalue { float, float, float, float, float, float, float, float } %93, 6
  %103 = extractvalue { float, float, float, float, float, float, float, float } %93, 7
  %104 = call { float, float, float, float, float, float, float, float } asm sideeffect "wgmma.mma_async.sync.aligned.m64n16k16.f32.bf16.bf16 {$0,$1,$2,$3,$4,$5,$6,$7}, $16, $17, $18, 1, 1, 0, 0;", "=f,=f,=f,=f,=f,=f,=f,=f,0,1,2,3,4,5,6,7,l,l,b"(float %96, float %97, float %98, float %99, float %100, float %101, float %102, float %103, i64 %94, i64 %95, i1 true) #5
  %105 = extractvalue { float, float, float, float, float, float, float, float } %104, 0
  %106 = extractvalue { float, float, float, float, float, float, float, float } %104, 1
  %107 = extractvalue { float, float, float, float, float, float, float, float } %104, 2
  %108 = extractvalue { float, float, float, float, float, float, float, float } %104, 3
  %109 = extractvalue { float, float, float, float, float, float, float, float } %104, 4
  %110 = extractvalue { float, float, float, float, float, float, float, float } %104, 5
  %111 = extractvalue { float, float, float, float, float, float, float, float } %104, 6
  %112 = extractvalue { float, float, float, float, float, float, float, float } %104, 7
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  %113 = call { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } asm sideeffect "// wait for regs: $0,$1,$2,$3,$4,$5,$6,$7,$8,$9,$10,$11,$12,$13\0A\09wgmma.wait_group.sync.aligned 1;", "=f,=f,=f,=f,=f,=f,=f,=f,=l,=r,=r,=l,=r,=r,0,1,2,3,4,5,6,7,8,9,10,11,12,13"(float %105, float %106, float %107, float %108, float %109, float %110, float %111, float %112, ptr addrspace(3) %60, i32 0, i32 0, ptr addrspace(3) %59, i32 0, i32 0) #5
  %114 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %113, 0
  %115 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %113, 1
  %116 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %113, 2
  %117 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %113, 3
  %118 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %113, 4
  %119 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %113, 5
  %120 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %113, 6
  %121 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %113, 7
  %122 = add i32 %42, 1
  %123 = icmp sgt i32 %122, 2
  %124 = select i1 %123, i32 0, i32 %122
  %125 = getelementptr i64, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 30720), i32 %124
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %126 = or i32 %51, %24
  %127 = icmp eq i32 %126, 0
  call void asm sideeffect "@$0 mbarrier.arrive.expect_tx.shared.b64 _, [$1], 10240;", "b,r"(i1 %127, ptr addrspace(3) %125) #5
  %.idx2 = shl i32 %124, 13
  %128 = getelementptr i8, ptr addrspace(3) @global_smem, i32 %.idx2
  %129 = add nuw nsw i32 %51, 128
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %130 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  %131 = extractvalue { i32, i1 } %130, 1
  %132 = and i1 %52, %131
  %133 = and i1 %28, %132
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %133, ptr addrspace(3) %128, ptr nonnull %0, i32 %129, i32 %20, ptr addrspace(3) %125) #5
  %.idx3 = shl i32 %124, 11
  %134 = getelementptr i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 24576), i32 %.idx3
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %135 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  %136 = extractvalue { i32, i1 } %135, 1
  %137 = and i1 %52, %136
  %138 = and i1 %28, %137
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %138, ptr addrspace(3) %134, ptr nonnull %5, i32 %129, i32 %22, ptr addrspace(3) %125) #5
  %139 = add nuw nsw i32 %51, 64
  %140 = icmp samesign ult i32 %51, 112
  br i1 %140, label %39, label %141

141:                                              ; preds = %39
  %142 = call { float, float, float, float, float, float, float, float } asm sideeffect "// wait for regs: $0,$1,$2,$3,$4,$5,$6,$7\0A\09wgmma.wait_group.sync.aligned 0;", "=f,=f,=f,=f,=f,=f,=f,=f,0,1,2,3,4,5,6,7"(float %114, float %115, float %116, float %117, float %118, float %119, float %120, float %121) #5
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void asm sideeffect "@$0 mbarrier.inval.shared::cta.b64 [$1];", "b,r"(i1 %25, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 30720)) #5
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void asm sideeffect "@$0 mbarrier.inval.shared::cta.b64 [$1];", "b,r"(i1 %25, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 30728)) #5
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void asm sideeffect "@$0 mbarrier.inval.shared::cta.b64 [$1];", "b,r"(i1 %25, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 30736)) #5
  %143 = extractvalue { float, float, float, float, float, float, float, float } %142, 0
  %144 = extractvalue { float, float, float, float, float, float, float, float } %142, 1
  %145 = extractvalue { float, float, float, float, float, float, float, float } %142, 2
  %146 = extractvalue { float, float, float, float, float, float, float, float } %142, 3
  %147 = extractvalue { float, float, float, float, float, float, float, float } %142, 4
  %148 = extractvalue { float, float, float, float, float, float, float, float } %142, 5
  %149 = extractvalue { float, float, float, float, float, float, float, float } %142, 6
  %150 = extractvalue { float, float, float, float, float, float, float, float } %142, 7
  %151 = insertelement <2 x float> poison, float %143, i64 0
  %152 = insertelement <2 x float> %151, float %144, i64 1
  %153 = fptrunc <2 x float> %152 to <2 x bfloat>
  %154 = insertelement <2 x float> poison, float %145, i64 0
  %155 = insertelement <2 x float> %154, float %146, i64 1
  %156 = fptrunc <2 x float> %155 to <2 x bfloat>
  %157 = insertelement <2 x float> poison, float %147, i64 0
  %158 = insertelement <2 x float> %157, float %148, i64 1
  %159 = fptrunc <2 x float> %158 to <2 x bfloat>
  %160 = insertelement <2 x float> poison, float %149, i64 0
  %161 = insertelement <2 x float> %160, float %150, i64 1
  %162 = fptrunc <2 x float> %161 to <2 x bfloat>
  %163 = shl nuw nsw i32 %23, 5
  %164 = and i32 %163, 352
  %165 = shl nuw nsw i32 %23, 4
  %166 = and i32 %165, 1536
  %167 = and i32 %23, 4
  %168 = icmp eq i32 %167, 0
  %169 = select i1 %168, i32 0, i32 144
  %170 = and i32 %23, 16
  %171 = or disjoint i32 %169, %166
  %172 = xor i32 %171, %170
  %173 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %164
  %174 = getelementptr inbounds nuw i8, ptr addrspace(3) %173, i32 %172
  %175 = bitcast <2 x bfloat> %153 to i32
  %176 = bitcast <2 x bfloat> %156 to i32
  %177 = bitcast <2 x bfloat> %159 to i32
  %178 = bitcast <2 x bfloat> %162 to i32
  call void @llvm.nvvm.stmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) %174, i32 %175, i32 %176, i32 %177, i32 %178)
  call void asm sideeffect "fence.proxy.async.shared::cta;", ""() #5
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %179 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  %180 = extractvalue { i32, i1 } %179, 1
  %181 = and i1 %28, %180
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [$1, {$2, $3}], [$4];", "b,l,r,r,r"(i1 %181, ptr nonnull %10, i32 %22, i32 %20, ptr addrspace(3) @global_smem) #5
  call void @llvm.nvvm.cp.async.bulk.commit.group()
  call void @llvm.nvvm.cp.async.bulk.wait.group.read(i32 0)
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #2

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare { i32, i1 } @llvm.nvvm.elect.sync(i32) #3

; Function Attrs: nocallback nounwind memory(argmem: write)
declare void @llvm.nvvm.stmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) writeonly captures(none), i32, i32, i32, i32) #4

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.bulk.commit.group() #5

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.bulk.wait.group.read(i32 immarg) #5

; Function Attrs: convergent nounwind
declare void @llvm.nvvm.wgmma.fence.sync.aligned() #6

; Function Attrs: convergent nounwind
declare void @llvm.nvvm.wgmma.commit_group.sync.aligned() #6

attributes #0 = { nounwind "nvvm.reqntid"="128" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nounwind }
attributes #3 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #4 = { nocallback nounwind memory(argmem: write) }
attributes #5 = { nounwind }
attributes #6 = { convergent nounwind }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
