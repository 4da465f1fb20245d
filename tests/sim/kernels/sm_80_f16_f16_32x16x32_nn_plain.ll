; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@global_smem = external addrspace(3) global [0 x i8], align 16

; Function Attrs: nounwind
define ptx_kernel void @pointers(ptr addrspace(1) %0, ptr addrspace(1) %1, ptr addrspace(1) %2, ptr addrspace(1) readnone captures(none) %3, ptr addrspace(1) readnone captures(none) %4) local_unnamed_addr #0 {
  %6 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %7 = udiv i32 %6, 7
  %8 = shl i32 %7, 5
  %9 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %10 = lshr i32 %9, 2
  %11 = and i32 %10, 15
  %12 = lshr i32 %9, 1
  %13 = and i32 %12, 31
  %14 = shl nuw nsw i32 %9, 3
  %15 = and i32 %14, 24
  %16 = or disjoint i32 %8, %11
  %17 = or disjoint i32 %16, 16
  %18 = mul i32 %7, 7
  %.decomposed = sub i32 %6, %18
  %19 = shl nuw nsw i32 %.decomposed, 4
  %20 = and i32 %9, 1
  %21 = shl nuw nsw i32 %20, 3
  %22 = or disjoint i32 %19, %21
  %23 = mul i32 %16, 176
  %24 = mul i32 %17, 176
  %25 = sext i32 %23 to i64
  %26 = getelementptr half, ptr addrspace(1) %0, i64 %25
  %27 = sext i32 %24 to i64
  %28 = getelementptr half, ptr addrspace(1) %0, i64 %27
  %29 = icmp slt i32 %16, 80
  %30 = icmp slt i32 %17, 80
  %31 = zext nneg i32 %15 to i64
  %32 = getelementptr half, ptr addrspace(1) %26, i64 %31
  %33 = getelementptr half, ptr addrspace(1) %28, i64 %31
  %34 = shl nuw nsw i32 %9, 4
  %35 = and i32 %34, 1008
  %36 = shl nuw nsw i32 %9, 1
  %37 = and i32 %36, 48
  %38 = xor i32 %35, %37
  %39 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %38
  %40 = select i1 %29, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %39, ptr addrspace(1) %32, i32 %40) #2
  %41 = or disjoint i32 %38, 1024
  %42 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %41
  %43 = select i1 %30, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) nonnull %42, ptr addrspace(1) %33, i32 %43) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %44 = mul nuw nsw i32 %13, 112
  %45 = add nuw nsw i32 %44, %22
  %46 = zext nneg i32 %45 to i64
  %47 = getelementptr half, ptr addrspace(1) %1, i64 %46
  %48 = and i32 %34, 880
  %49 = and i32 %9, 8
  %50 = icmp eq i32 %49, 0
  %51 = select i1 %50, i32 0, i32 144
  %52 = xor i32 %51, %48
  %53 = getelementptr i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 %52
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %53, ptr addrspace(1) %47, i32 16) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %54 = or disjoint i32 %15, 32
  %55 = zext nneg i32 %54 to i64
  %56 = getelementptr half, ptr addrspace(1) %26, i64 %55
  %57 = getelementptr half, ptr addrspace(1) %28, i64 %55
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %58 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %38
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %58, ptr addrspace(1) %56, i32 %40) #2
  %59 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %41
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) nonnull %59, ptr addrspace(1) %57, i32 %43) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %60 = add nuw nsw i32 %44, 3584
  %61 = add nuw nsw i32 %60, %22
  %62 = zext nneg i32 %61 to i64
  %63 = getelementptr half, ptr addrspace(1) %1, i64 %62
  %64 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 5120), i32 %52
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %64, ptr addrspace(1) %63, i32 16) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %65 = shl nuw nsw i32 %9, 6
  %66 = and i32 %65, 960
  %67 = and i32 %14, 48
  %68 = and i32 %9, 16
  %69 = shl nuw nsw i32 %9, 5
  %70 = and i32 %69, 1024
  %71 = or disjoint i32 %66, %70
  %72 = xor i32 %67, %68
  %73 = or disjoint i32 %71, %72
  %74 = xor i32 %73, 32
  %75 = and i32 %69, 864
  %76 = and i32 %9, 4
  %77 = icmp eq i32 %76, 0
  %78 = select i1 %77, i32 0, i32 144
  %79 = or disjoint i32 %78, %75
  %80 = xor i32 %79, 16
  %81 = zext nneg i32 %13 to i64
  %82 = zext nneg i32 %22 to i64
  %invariant.gep = getelementptr half, ptr addrspace(1) %1, i64 %82
  br label %83

83:                                               ; preds = %5, %83
  %indvars.iv = phi i64 [ 0, %5 ], [ %indvars.iv.next, %83 ]
  %84 = phi i32 [ -1, %5 ], [ %97, %83 ]
  %85 = phi i32 [ 1, %5 ], [ %146, %83 ]
  %86 = phi float [ 0.000000e+00, %5 ], [ %135, %83 ]
  %87 = phi float [ 0.000000e+00, %5 ], [ %136, %83 ]
  %88 = phi float [ 0.000000e+00, %5 ], [ %137, %83 ]
  %89 = phi float [ 0.000000e+00, %5 ], [ %138, %83 ]
  %90 = phi float [ 0.000000e+00, %5 ], [ %140, %83 ]
  %91 = phi float [ 0.000000e+00, %5 ], [ %141, %83 ]
  %92 = phi float [ 0.000000e+00, %5 ], [ %142, %83 ]
  %93 = phi float [ 0.000000e+00, %5 ], [ %143, %83 ]
  %94 = icmp samesign ult i64 %indvars.iv, 112
  %95 = add i32 %84, 1
  %96 = icmp sgt i32 %95, 1
  %97 = select i1 %96, i32 0, i32 %95
  tail call void @llvm.nvvm.cp.async.wait.group(i32 2)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %.idx = shl i32 %97, 11
  %98 = getelementptr i8, ptr addrspace(3) @global_smem, i32 %.idx
  %99 = getelementptr inbounds nuw i8, ptr addrspace(3) %98, i32 %73
  %100 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) %99)
  %101 = extractvalue { i32, i32, i32, i32 } %100, 0
  %102 = extractvalue { i32, i32, i32, i32 } %100, 1
  %103 = extractvalue { i32, i32, i32, i32 } %100, 2
  %104 = extractvalue { i32, i32, i32, i32 } %100, 3
  %105 = getelementptr inbounds nuw i8, ptr addrspace(3) %98, i32 %74
  %106 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) %105)
  %107 = extractvalue { i32, i32, i32, i32 } %106, 0
  %108 = extractvalue { i32, i32, i32, i32 } %106, 1
  %109 = extractvalue { i32, i32, i32, i32 } %106, 2
  %110 = extractvalue { i32, i32, i32, i32 } %106, 3
  %.idx5 = shl i32 %97, 10
  %111 = getelementptr i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 %.idx5
  %112 = getelementptr inbounds nuw i8, ptr addrspace(3) %111, i32 %79
  %113 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %112)
  %114 = extractvalue { i32, i32, i32, i32 } %113, 0
  %115 = extractvalue { i32, i32, i32, i32 } %113, 1
  %116 = extractvalue { i32, i32, i32, i32 } %113, 2
  %117 = extractvalue { i32, i32, i32, i32 } %113, 3
  %118 = getelementptr inbounds nuw i8, ptr addrspace(3) %111, i32 %80
  %119 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %118)
  %120 = extractvalue { i32, i32, i32, i32 } %119, 0
  %121 = extractvalue { i32, i32, i32, i32 } %119, 1
  %122 = extractvalue { i32, i32, i32, i32 } %119, 2
  %123 = extractvalue { i32, i32, i32, i32 } %119, 3
  %124 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %86, float %87, float %88, float %89, i32 %101, i32 %102, i32 %103, i32 %104, i32 %114, i32 %115) #2
  %125 = extractvalue { float, float, float, float } %124, 0
  %126 = extractvalue { float, float, float, float } %124, 1
  %127 = extractvalue { float, float, float, float } %124, 2
  %128 = extractvalue { float, float, float, float } %124, 3
  %129 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %90, float %91, float %92, float %93, i32 %101, i32 %102, i32 %103, i32 %104, i32 %120, i32 %121) #2
  %130 = extractvalue { float, float, float, float } %129, 0
  %131 = extractvalue { float, float, float, float } %129, 1
  %132 = extractvalue { float, float, float, float } %129, 2
  %133 = extractvalue { float, float, float, float } %129, 3
  %134 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %125, float %126, float %127, float %128, i32 %107, i32 %108, i32 %109, i32 %110, i32 %116, i32 %117) #2
  %135 = extractvalue { float, float, float, float } %134, 0
  %136 = extractvalue { float, float, float, float } %134, 1
  %137 = extractvalue { float, float, float, float } %134, 2
  %138 = extractvalue { float, float, float, float } %134, 3
  %139 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %130, float %131, float %132, float %133, i32 %107, i32 %108, i32 %109, i32 %110, i32 %122, i32 %123) #2
  %140 = extractvalue { float, float, float, float } %139, 0
  %141 = extractvalue { float, float, float, float } %139, 1
  %142 = extractvalue { float, float, float, float } %139, 2
  %143 = extractvalue { float, float, float, float } %139, 3
  %144 = add i32 %85, 1
  %145 = icmp sgt i32 %144, 1
  %146 = select i1 %145, i32 0, i32 %144
  %147 = add nuw nsw i64 %indvars.iv, 64
  %148 = or disjoint i64 %147, %31
  %149 = or disjoint i64 %147, %81
  %150 = getelementptr half, ptr addrspace(1) %26, i64 %148
  %151 = getelementptr half, ptr addrspace(1) %28, i64 %148
  %152 = icmp samesign ult i64 %148, 176
  %153 = and i1 %29, %152
  %154 = and i1 %30, %152
  %.idx6 = shl i32 %146, 11
  %155 = getelementptr i8, ptr addrspace(3) @global_smem, i32 %.idx6
  %156 = and i1 %94, %153
  %157 = and i1 %94, %154
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %158 = getelementptr inbounds nuw i8, ptr addrspace(3) %155, i32 %38
  %159 = select i1 %156, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %158, ptr addrspace(1) %150, i32 %159) #2
  %160 = getelementptr inbounds nuw i8, ptr addrspace(3) %155, i32 %41
  %161 = select i1 %157, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) nonnull %160, ptr addrspace(1) %151, i32 %161) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %.idx15 = mul nuw nsw i64 %149, 224
  %gep23 = getelementptr i8, ptr addrspace(1) %invariant.gep, i64 %.idx15
  %162 = icmp samesign ult i64 %149, 176
  %.idx7 = shl i32 %146, 10
  %163 = and i1 %94, %162
  %gep = getelementptr i8, ptr addrspace(3) %53, i32 %.idx7
  %164 = select i1 %163, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %gep, ptr addrspace(1) %gep23, i32 %164) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 32
  %165 = icmp samesign ult i64 %indvars.iv, 144
  br i1 %165, label %83, label %166

166:                                              ; preds = %83
  %167 = or disjoint i32 %8, %13
  tail call void @llvm.nvvm.cp.async.wait.group(i32 0)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %168 = mul i32 %167, 112
  %169 = sext i32 %168 to i64
  %170 = getelementptr half, ptr addrspace(1) %2, i64 %169
  %171 = getelementptr half, ptr addrspace(1) %170, i64 %82
  %172 = insertelement <2 x float> poison, float %135, i64 0
  %173 = insertelement <2 x float> %172, float %136, i64 1
  %174 = fptrunc <2 x float> %173 to <2 x half>
  %175 = insertelement <2 x float> poison, float %137, i64 0
  %176 = insertelement <2 x float> %175, float %138, i64 1
  %177 = fptrunc <2 x float> %176 to <2 x half>
  %178 = insertelement <2 x float> poison, float %140, i64 0
  %179 = insertelement <2 x float> %178, float %141, i64 1
  %180 = fptrunc <2 x float> %179 to <2 x half>
  %181 = insertelement <2 x float> poison, float %142, i64 0
  %182 = insertelement <2 x float> %181, float %143, i64 1
  %183 = fptrunc <2 x float> %182 to <2 x half>
  %184 = icmp slt i32 %167, 80
  %185 = shl nuw nsw i32 %9, 2
  %186 = and i32 %185, 132
  %187 = and i32 %36, 56
  %188 = and i32 %9, 2
  %189 = icmp eq i32 %188, 0
  %190 = select i1 %189, i32 0, i32 576
  %191 = or disjoint i32 %187, %186
  %192 = or disjoint i32 %191, %190
  %193 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %192
  store <2 x half> %174, ptr addrspace(3) %193, align 4
  %194 = xor i32 %192, 260
  %195 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %194
  store <2 x half> %177, ptr addrspace(3) %195, align 4
  %196 = xor i32 %192, 64
  %197 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %196
  store <2 x half> %180, ptr addrspace(3) %197, align 4
  %198 = xor i32 %192, 324
  %199 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %198
  store <2 x half> %183, ptr addrspace(3) %199, align 4
  tail call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %200 = and i32 %185, 184
  %201 = shl nuw nsw i32 %20, 6
  %202 = icmp eq i32 %68, 0
  %203 = select i1 %202, i32 0, i32 260
  %204 = or disjoint i32 %200, %201
  %205 = or disjoint i32 %204, %203
  %206 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %205
  %207 = load i32, ptr addrspace(3) %206, align 4
  %208 = xor i32 %205, 4
  %209 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %208
  %210 = load i32, ptr addrspace(3) %209, align 4
  %211 = xor i32 %205, 576
  %212 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %211
  %213 = load i32, ptr addrspace(3) %212, align 4
  %214 = xor i32 %205, 580
  %215 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %214
  %216 = load i32, ptr addrspace(3) %215, align 4
  tail call void asm sideeffect "@$5 st.global.v4.b32 [ $4 + 0 ], { $0, $1, $2, $3 };", "r,r,r,r,l,b"(i32 %207, i32 %210, i32 %213, i32 %216, ptr addrspace(1) %171, i1 %184) #2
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

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.bar.warp.sync(i32) #3

; Function Attrs: nocallback nofree nounwind memory(argmem: read)
declare { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) readonly captures(none)) #4

; Function Attrs: nocallback nofree nounwind memory(argmem: read)
declare { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) readonly captures(none)) #4

attributes #0 = { nounwind "nvvm.reqntid"="64" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nounwind }
attributes #3 = { convergent nocallback nounwind }
attributes #4 = { nocallback nofree nounwind memory(argmem: read) }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
