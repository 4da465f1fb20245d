; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@global_smem = external addrspace(3) global [0 x i8], align 16

; Function Attrs: nounwind
define ptx_kernel void @pointers(ptr addrspace(1) %0, ptr addrspace(1) %1, ptr addrspace(1) %2, ptr addrspace(1) readnone captures(none) %3, ptr addrspace(1) readnone captures(none) %4) local_unnamed_addr #0 {
  %6 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %7 = udiv i32 %6, 7
  %8 = shl i32 %7, 6
  %9 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %10 = lshr i32 %9, 2
  %11 = and i32 %10, 31
  %12 = or disjoint i32 %8, %11
  %13 = or disjoint i32 %12, 32
  %14 = mul i32 %7, 7
  %.decomposed = sub i32 %6, %14
  %15 = shl nuw nsw i32 %.decomposed, 4
  %16 = and i32 %9, 3
  %17 = shl nuw nsw i32 %16, 2
  %18 = or disjoint i32 %15, %17
  %19 = shl nuw nsw i32 %16, 3
  %20 = mul i32 %12, 176
  %21 = mul i32 %13, 176
  %22 = sext i32 %20 to i64
  %23 = getelementptr half, ptr addrspace(1) %0, i64 %22
  %24 = sext i32 %21 to i64
  %25 = getelementptr half, ptr addrspace(1) %0, i64 %24
  %26 = icmp slt i32 %12, 80
  %27 = icmp slt i32 %13, 80
  %28 = zext nneg i32 %19 to i64
  %29 = getelementptr half, ptr addrspace(1) %23, i64 %28
  %30 = getelementptr half, ptr addrspace(1) %25, i64 %28
  %31 = shl nuw nsw i32 %9, 4
  %32 = and i32 %31, 2032
  %33 = shl nuw nsw i32 %9, 1
  %34 = and i32 %33, 48
  %35 = xor i32 %32, %34
  %36 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %35
  %37 = select i1 %26, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %36, ptr addrspace(1) %29, i32 %37) #2
  %38 = or disjoint i32 %35, 2048
  %39 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %38
  %40 = select i1 %27, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) nonnull %39, ptr addrspace(1) %30, i32 %40) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %41 = mul nuw nsw i32 %11, 112
  %42 = add nuw nsw i32 %41, %18
  %43 = zext nneg i32 %42 to i64
  %44 = getelementptr half, ptr addrspace(1) %1, i64 %43
  %45 = shl nuw nsw i32 %9, 3
  %46 = and i32 %45, 888
  %47 = and i32 %9, 16
  %48 = icmp eq i32 %47, 0
  %49 = select i1 %48, i32 0, i32 144
  %50 = xor i32 %49, %46
  %51 = getelementptr i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 12288), i32 %50
  tail call void asm sideeffect "cp.async.ca.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x8, $2;", "r,l,r"(ptr addrspace(3) %51, ptr addrspace(1) %44, i32 8) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %52 = or disjoint i32 %19, 32
  %53 = zext nneg i32 %52 to i64
  %54 = getelementptr half, ptr addrspace(1) %23, i64 %53
  %55 = getelementptr half, ptr addrspace(1) %25, i64 %53
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %56 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 %35
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %56, ptr addrspace(1) %54, i32 %37) #2
  %57 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 %38
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) nonnull %57, ptr addrspace(1) %55, i32 %40) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %58 = add nuw nsw i32 %41, 3584
  %59 = add nuw nsw i32 %58, %18
  %60 = zext nneg i32 %59 to i64
  %61 = getelementptr half, ptr addrspace(1) %1, i64 %60
  %62 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 13312), i32 %50
  tail call void asm sideeffect "cp.async.ca.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x8, $2;", "r,l,r"(ptr addrspace(3) %62, ptr addrspace(1) %61, i32 8) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %63 = zext nneg i32 %11 to i64
  %64 = zext nneg i32 %18 to i64
  %invariant.gep = getelementptr half, ptr addrspace(1) %1, i64 %64
  br label %65

65:                                               ; preds = %5, %65
  %indvars.iv = phi i64 [ 0, %5 ], [ %indvars.iv.next, %65 ]
  %66 = phi i32 [ -1, %5 ], [ %79, %65 ]
  %67 = phi i32 [ 1, %5 ], [ %123, %65 ]
  %68 = phi float [ 0.000000e+00, %5 ], [ %113, %65 ]
  %69 = phi float [ 0.000000e+00, %5 ], [ %114, %65 ]
  %70 = phi float [ 0.000000e+00, %5 ], [ %115, %65 ]
  %71 = phi float [ 0.000000e+00, %5 ], [ %116, %65 ]
  %72 = phi float [ 0.000000e+00, %5 ], [ %117, %65 ]
  %73 = phi float [ 0.000000e+00, %5 ], [ %118, %65 ]
  %74 = phi float [ 0.000000e+00, %5 ], [ %119, %65 ]
  %75 = phi float [ 0.000000e+00, %5 ], [ %120, %65 ]
  %76 = icmp samesign ult i64 %indvars.iv, 112
  %77 = add i32 %66, 1
  %78 = icmp sgt i32 %77, 2
  %79 = select i1 %78, i32 0, i32 %77
  tail call void @llvm.nvvm.cp.async.wait.group(i32 2)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %.idx = shl i32 %79, 12
  %80 = getelementptr i8, ptr addrspace(3) @global_smem, i32 %.idx
  %.idx15 = shl i32 %79, 10
  %81 = getelementptr i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 12288), i32 %.idx15
  %82 = ptrtoint ptr addrspace(3) %80 to i32
  %83 = lshr exact i32 %82, 4
  %84 = and i32 %83, 16383
  %85 = zext nneg i32 %84 to i64
  %86 = ptrtoint ptr addrspace(3) %81 to i32
  %87 = lshr exact i32 %86, 4
  %88 = and i32 %87, 16383
  %89 = zext nneg i32 %88 to i64
  tail call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %90 = or disjoint i64 %85, -9223371899415822336
  %91 = or disjoint i64 %89, -4611685949707911168
  %92 = tail call { float, float, float, float, float, float, float, float } asm sideeffect "wgmma.mma_async.sync.aligned.m64n16k16.f32.f16.f16 {$0,$1,$2,$3,$4,$5,$6,$7}, $16, $17, $18, 1, 1, 0, 1;", "=f,=f,=f,=f,=f,=f,=f,=f,0,1,2,3,4,5,6,7,l,l,b"(float %68, float %69, float %70, float %71, float %72, float %73, float %74, float %75, i64 %90, i64 %91, i1 true) #2
  %93 = add nuw nsw i64 %85, -9223371899415822334
  %94 = add nuw nsw i64 %89, -4611685949707911136
  %95 = extractvalue { float, float, float, float, float, float, float, float } %92, 0
  %96 = extractvalue { float, float, float, float, float, float, float, float } %92, 1
  %97 = extractvalue { float, float, float, float, float, float, float, float } %92, 2
  %98 = extractvalue { float, float, float, float, float, float, float, float } %92, 3
  %99 = extractvalue { float, float, float, float, float, float, float, float } %92, 4
  %100 = extractvalue { float, float, float, float, float, float, float, float } %92, 5
  %101 = extractvalue { float, float, float, float, float, float, float, float } %92, 6
  %102 = extractvalue { float, float, float, float, float, float, float, float } %92, 7
  %103 = tail call { float, float, float, float, float, float, float, float } asm sideeffect "wgmma.mma_async.sync.aligned.m64n16k16.f32.f16.f16 {$0,$1,$2,$3,$4,$5,$6,$7}, $16, $17, $18, 1, 1, 0, 1;", "=f,=f,=f,=f,=f,=f,=f,=f,0,1,2,3,4,5,6,7,l,l,b"(float %95, float %96, float %97, float %98, float %99, float %100, float %101, float %102, i64 %93, i64 %94, i1 true) #2
  %104 = extractvalue { float, float, float, float, float, float, float, float } %103, 0
  %105 = extractvalue { float, float, float, float, float, float, float, float } %103, 1
  %106 = extractvalue { float, float, float, float, float, float, float, float } %103, 2
  %107 = extractvalue { float, float, float, float, float, float, float, float } %103, 3
  %108 = extractvalue { float, float, float, float, float, float, float, float } %103, 4
  %109 = extractvalue { float, float, float, float, float, float, float, float } %103, 5
  %110 = extractvalue { float, float, float, float, float, float, float, float } %103, 6
  %111 = extractvalue { float, float, float, float, float, float, float, float } %103, 7
  tail call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  %112 = tail call { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } asm sideeffect "// wait for regs: $0,$1,$2,$3,$4,$5,$6,$7,$8,$9,$10,$11,$12,$13\0A\09wgmma.wait_group.sync.aligned 1;", "=f,=f,=f,=f,=f,=f,=f,=f,=l,=r,=r,=l,=r,=r,0,1,2,3,4,5,6,7,8,9,10,11,12,13"(float %104, float %105, float %106, float %107, float %108, float %109, float %110, float %111, ptr addrspace(3) %80, i32 0, i32 0, ptr addrspace(3) %81, i32 0, i32 0) #2
  %113 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %112, 0
  %114 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %112, 1
  %115 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %112, 2
  %116 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %112, 3
  %117 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %112, 4
  %118 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %112, 5
  %119 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %112, 6
  %120 = extractvalue { float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %112, 7
  %121 = add i32 %67, 1
  %122 = icmp sgt i32 %121, 2
  %123 = select i1 %122, i32 0, i32 %121
  %124 = add nuw nsw i64 %indvars.iv, 64
  %125 = or disjoint i64 %124, %28
  %126 = or disjoint i64 %124, %63
  %127 = getelementptr half, ptr addrspace(1) %23, i64 %125
  %128 = getelementptr half, ptr addrspace(1) %25, i64 %125
  %129 = icmp samesign ult i64 %125, 176
  %130 = and i1 %26, %129
  %131 = and i1 %27, %129
  %.idx16 = shl i32 %123, 12
  %132 = getelementptr i8, ptr addrspace(3) @global_smem, i32 %.idx16
  %133 = and i1 %76, %130
  %134 = and i1 %76, %131
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %135 = getelementptr inbounds nuw i8, ptr addrspace(3) %132, i32 %35
  %136 = select i1 %133, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %135, ptr addrspace(1) %127, i32 %136) #2
  %137 = getelementptr inbounds nuw i8, ptr addrspace(3) %132, i32 %38
  %138 = select i1 %134, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) nonnull %137, ptr addrspace(1) %128, i32 %138) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %.idx25 = mul nuw nsw i64 %126, 224
  %gep33 = getelementptr i8, ptr addrspace(1) %invariant.gep, i64 %.idx25
  %139 = icmp samesign ult i64 %126, 176
  %.idx17 = shl i32 %123, 10
  %140 = and i1 %76, %139
  %gep = getelementptr i8, ptr addrspace(3) %51, i32 %.idx17
  %141 = select i1 %140, i32 8, i32 0
  tail call void asm sideeffect "cp.async.ca.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x8, $2;", "r,l,r"(ptr addrspace(3) %gep, ptr addrspace(1) %gep33, i32 %141) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 32
  %142 = icmp samesign ult i64 %indvars.iv, 144
  br i1 %142, label %65, label %143

143:                                              ; preds = %65
  %144 = tail call { float, float, float, float, float, float, float, float } asm sideeffect "// wait for regs: $0,$1,$2,$3,$4,$5,$6,$7\0A\09wgmma.wait_group.sync.aligned 0;", "=f,=f,=f,=f,=f,=f,=f,=f,0,1,2,3,4,5,6,7"(float %113, float %114, float %115, float %116, float %117, float %118, float %119, float %120) #2
  tail call void @llvm.nvvm.cp.async.wait.group(i32 0)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %145 = mul i32 %12, 112
  %146 = mul i32 %13, 112
  %147 = sext i32 %145 to i64
  %148 = getelementptr float, ptr addrspace(1) %2, i64 %147
  %149 = sext i32 %146 to i64
  %150 = getelementptr float, ptr addrspace(1) %2, i64 %149
  %151 = getelementptr float, ptr addrspace(1) %148, i64 %64
  %152 = getelementptr float, ptr addrspace(1) %150, i64 %64
  %153 = extractvalue { float, float, float, float, float, float, float, float } %144, 0
  %154 = extractvalue { float, float, float, float, float, float, float, float } %144, 1
  %155 = extractvalue { float, float, float, float, float, float, float, float } %144, 2
  %156 = extractvalue { float, float, float, float, float, float, float, float } %144, 3
  %157 = extractvalue { float, float, float, float, float, float, float, float } %144, 4
  %158 = extractvalue { float, float, float, float, float, float, float, float } %144, 5
  %159 = extractvalue { float, float, float, float, float, float, float, float } %144, 6
  %160 = extractvalue { float, float, float, float, float, float, float, float } %144, 7
  %161 = and i32 %31, 1536
  %162 = shl nuw nsw i32 %9, 2
  %163 = and i32 %162, 48
  %164 = and i32 %9, 1
  %165 = icmp eq i32 %164, 0
  %166 = select i1 %165, i32 0, i32 2056
  %167 = shl nuw nsw i32 %9, 5
  %168 = and i32 %167, 64
  %169 = shl nuw nsw i32 %47, 3
  %170 = or disjoint i32 %168, %166
  %171 = or disjoint i32 %170, %169
  %172 = or disjoint i32 %161, %163
  %173 = or disjoint i32 %171, %172
  %174 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %173
  %175 = insertelement <2 x float> poison, float %153, i64 0
  %176 = insertelement <2 x float> %175, float %154, i64 1
  store <2 x float> %176, ptr addrspace(3) %174, align 8
  %177 = getelementptr inbounds nuw i8, ptr addrspace(3) %174, i32 256
  %178 = insertelement <2 x float> poison, float %155, i64 0
  %179 = insertelement <2 x float> %178, float %156, i64 1
  store <2 x float> %179, ptr addrspace(3) %177, align 8
  %180 = xor i32 %173, 8
  %181 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %180
  %182 = insertelement <2 x float> poison, float %157, i64 0
  %183 = insertelement <2 x float> %182, float %158, i64 1
  store <2 x float> %183, ptr addrspace(3) %181, align 8
  %184 = getelementptr inbounds nuw i8, ptr addrspace(3) %181, i32 256
  %185 = insertelement <2 x float> poison, float %159, i64 0
  %186 = insertelement <2 x float> %185, float %160, i64 1
  store <2 x float> %186, ptr addrspace(3) %184, align 8
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %187 = and i32 %45, 896
  %188 = and i32 %162, 56
  %189 = shl nuw nsw i32 %164, 6
  %190 = or disjoint i32 %187, %189
  %191 = or disjoint i32 %190, %188
  %192 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %191
  %193 = getelementptr inbounds nuw i8, ptr addrspace(3) %192, i32 1024
  %194 = load <2 x i32>, ptr addrspace(3) %193, align 8
  %195 = xor i32 %191, 2056
  %196 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %195
  %197 = getelementptr inbounds nuw i8, ptr addrspace(3) %196, i32 1024
  %198 = load <2 x i32>, ptr addrspace(3) %197, align 8
  %.extract = load i32, ptr addrspace(3) %192, align 8
  %199 = getelementptr inbounds nuw i8, ptr addrspace(3) %192, i32 4
  %.extract8 = load i32, ptr addrspace(3) %199, align 4
  %.extract9 = load i32, ptr addrspace(3) %196, align 8
  %200 = getelementptr inbounds nuw i8, ptr addrspace(3) %196, i32 4
  %.extract10 = load i32, ptr addrspace(3) %200, align 4
  tail call void asm sideeffect "@$5 st.global.v4.b32 [ $4 + 0 ], { $0, $1, $2, $3 };", "r,r,r,r,l,b"(i32 %.extract, i32 %.extract8, i32 %.extract9, i32 %.extract10, ptr addrspace(1) %151, i1 %26) #2
  %.extract11 = extractelement <2 x i32> %194, i64 0
  %.extract12 = extractelement <2 x i32> %194, i64 1
  %.extract13 = extractelement <2 x i32> %198, i64 0
  %.extract14 = extractelement <2 x i32> %198, i64 1
  tail call void asm sideeffect "@$5 st.global.v4.b32 [ $4 + 0 ], { $0, $1, $2, $3 };", "r,r,r,r,l,b"(i32 %.extract11, i32 %.extract12, i32 %.extract13, i32 %.extract14, ptr addrspace(1) %152, i1 %27) #2
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.commit.group() #2

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #3

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.wait.group(i32 immarg) #2

; Function Attrs: convergent nounwind
declare void @llvm.nvvm.wgmma.fence.sync.aligned() #4

; Function Attrs: convergent nounwind
declare void @llvm.nvvm.wgmma.commit_group.sync.aligned() #4

attributes #0 = { nounwind "nvvm.reqntid"="128" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nounwind }
attributes #3 = { convergent nocallback nounwind }
attributes #4 = { convergent nounwind }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
