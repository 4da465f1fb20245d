; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16

; Function Attrs: nofree norecurse nounwind
define amdgpu_kernel void @pointers(ptr addrspace(1) inreg readonly captures(none) %0, ptr addrspace(1) inreg readonly captures(none) %1, ptr addrspace(1) inreg captures(none) %2, ptr addrspace(1) inreg readnone captures(none) %3, ptr addrspace(1) inreg readnone captures(none) %4) local_unnamed_addr #0 {
.peel.begin:
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %6 = sdiv i32 %5, 4
  %7 = shl i32 %6, 5
  %8 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %9 = lshr i32 %8, 2
  %10 = and i32 %9, 31
  %11 = and i32 %8, 120
  %12 = lshr exact i32 %11, 3
  %13 = and i32 %8, 7
  %14 = shl nuw nsw i32 %13, 2
  %15 = or disjoint i32 %7, %10
  %16 = mul i32 %6, 4
  %.decomposed = sub i32 %5, %16
  %17 = shl nsw i32 %.decomposed, 5
  %18 = or disjoint i32 %17, %14
  %19 = shl nuw nsw i32 %8, 2
  %20 = and i32 %19, 12
  %21 = mul i32 %6, 5632
  %22 = icmp slt i32 %15, 80
  %23 = icmp slt i32 %18, 112
  %24 = mul nuw nsw i32 %10, 176
  %25 = or disjoint i32 %24, %20
  %26 = add i32 %25, %21
  %27 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %0, i16 0, i64 2147483646, i32 822243328)
  %28 = shl i32 %26, 1
  %29 = select i1 %22, i32 %28, i32 -2147483648
  %30 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %27, i32 %29, i32 0, i32 0)
  %31 = mul nuw nsw i32 %12, 112
  %32 = add nuw nsw i32 %31, %14
  %33 = add nsw i32 %32, %17
  %34 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %1, i16 0, i64 2147483646, i32 822243328)
  %35 = shl nsw i32 %33, 1
  %36 = select i1 %23, i32 %35, i32 -2147483648
  %37 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %34, i32 %36, i32 0, i32 0)
  %38 = shl nuw nsw i32 %8, 3
  %39 = and i32 %38, 888
  %40 = and i32 %8, 16
  %41 = icmp eq i32 %40, 0
  %42 = select i1 %41, i32 0, i32 144
  %43 = xor i32 %42, %39
  %44 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %43
  store <2 x i32> %30, ptr addrspace(3) %44, align 8
  %45 = and i32 %38, 1016
  %46 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 1024), i32 %45
  %47 = shl nuw nsw i32 %8, 5
  %48 = and i32 %47, 352
  %49 = and i32 %8, 4
  %50 = icmp eq i32 %49, 0
  %51 = select i1 %50, i32 0, i32 144
  %52 = and i32 %38, 512
  %53 = xor i32 %51, %40
  %54 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %48
  %55 = getelementptr inbounds nuw i8, ptr addrspace(3) %54, i32 %52
  %56 = getelementptr inbounds nuw i8, ptr addrspace(3) %55, i32 %53
  %57 = shl nuw nsw i32 %8, 1
  %58 = and i32 %57, 30
  %59 = shl nuw nsw i32 %40, 5
  %60 = and i32 %8, 32
  store <2 x i32> %37, ptr addrspace(3) %46, align 8
  %61 = shl i32 %26, 1
  %62 = add i32 %61, 32
  %63 = select i1 %22, i32 %62, i32 -2147483648
  %64 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %27, i32 %63, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %65 = load <8 x half>, ptr addrspace(3) %56, align 16
  %66 = shl nsw i32 %33, 1
  %67 = add nsw i32 %66, 3584
  %68 = select i1 %23, i32 %67, i32 -2147483648
  %69 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %34, i32 %68, i32 0, i32 0)
  %70 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 1024), i32 %59
  %71 = getelementptr inbounds nuw i8, ptr addrspace(3) %70, i32 %60
  %72 = getelementptr inbounds nuw i8, ptr addrspace(3) %71, i32 %58
  %73 = load <1 x half>, ptr addrspace(3) %72, align 2
  %74 = getelementptr inbounds nuw i8, ptr addrspace(3) %72, i32 64
  %75 = load <1 x half>, ptr addrspace(3) %74, align 2
  %76 = getelementptr inbounds nuw i8, ptr addrspace(3) %72, i32 128
  %77 = load <1 x half>, ptr addrspace(3) %76, align 2
  %78 = shufflevector <1 x half> %77, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %79 = getelementptr inbounds nuw i8, ptr addrspace(3) %72, i32 192
  %80 = load <1 x half>, ptr addrspace(3) %79, align 2
  %81 = shufflevector <1 x half> %80, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %82 = getelementptr inbounds nuw i8, ptr addrspace(3) %72, i32 256
  %83 = load <1 x half>, ptr addrspace(3) %82, align 2
  %84 = shufflevector <1 x half> %83, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %85 = getelementptr inbounds nuw i8, ptr addrspace(3) %72, i32 320
  %86 = load <1 x half>, ptr addrspace(3) %85, align 2
  %87 = shufflevector <1 x half> %86, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %88 = getelementptr inbounds nuw i8, ptr addrspace(3) %72, i32 384
  %89 = load <1 x half>, ptr addrspace(3) %88, align 2
  %90 = shufflevector <1 x half> %89, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %91 = getelementptr inbounds nuw i8, ptr addrspace(3) %72, i32 448
  %92 = load <1 x half>, ptr addrspace(3) %91, align 2
  %93 = shufflevector <1 x half> %92, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %94 = shufflevector <1 x half> %73, <1 x half> %75, <8 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %95 = shufflevector <8 x half> %94, <8 x half> %78, <8 x i32> <i32 0, i32 1, i32 8, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %96 = shufflevector <8 x half> %95, <8 x half> %81, <8 x i32> <i32 0, i32 1, i32 2, i32 8, i32 poison, i32 poison, i32 poison, i32 poison>
  %97 = shufflevector <8 x half> %96, <8 x half> %84, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 poison, i32 poison, i32 poison>
  %98 = shufflevector <8 x half> %97, <8 x half> %87, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 8, i32 poison, i32 poison>
  %99 = shufflevector <8 x half> %98, <8 x half> %90, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 8, i32 poison>
  %100 = shufflevector <8 x half> %99, <8 x half> %93, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 8>
  %101 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %100, <8 x half> %65, <8 x float> zeroinitializer)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store <2 x i32> %64, ptr addrspace(3) %44, align 8
  store <2 x i32> %69, ptr addrspace(3) %46, align 8
  %102 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 1024), i32 %59
  %103 = getelementptr inbounds nuw i8, ptr addrspace(3) %102, i32 %60
  %104 = getelementptr inbounds nuw i8, ptr addrspace(3) %103, i32 %58
  %105 = getelementptr inbounds nuw i8, ptr addrspace(3) %104, i32 448
  %106 = getelementptr inbounds nuw i8, ptr addrspace(3) %104, i32 384
  %107 = getelementptr inbounds nuw i8, ptr addrspace(3) %104, i32 320
  %108 = getelementptr inbounds nuw i8, ptr addrspace(3) %104, i32 256
  %109 = getelementptr inbounds nuw i8, ptr addrspace(3) %104, i32 192
  %110 = getelementptr inbounds nuw i8, ptr addrspace(3) %104, i32 128
  %111 = getelementptr inbounds nuw i8, ptr addrspace(3) %104, i32 64
  %112 = shl i32 %26, 1
  %113 = add i32 %112, 64
  %114 = select i1 %22, i32 %113, i32 -2147483648
  %115 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %27, i32 %114, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %116 = load <8 x half>, ptr addrspace(3) %56, align 16
  %117 = shl nsw i32 %33, 1
  %118 = add nsw i32 %117, 7168
  %119 = select i1 %23, i32 %118, i32 -2147483648
  %120 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %34, i32 %119, i32 0, i32 0)
  %121 = load <1 x half>, ptr addrspace(3) %104, align 2
  %122 = load <1 x half>, ptr addrspace(3) %111, align 2
  %123 = load <1 x half>, ptr addrspace(3) %110, align 2
  %124 = shufflevector <1 x half> %123, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %125 = load <1 x half>, ptr addrspace(3) %109, align 2
  %126 = shufflevector <1 x half> %125, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %127 = load <1 x half>, ptr addrspace(3) %108, align 2
  %128 = shufflevector <1 x half> %127, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %129 = load <1 x half>, ptr addrspace(3) %107, align 2
  %130 = shufflevector <1 x half> %129, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %131 = load <1 x half>, ptr addrspace(3) %106, align 2
  %132 = shufflevector <1 x half> %131, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %133 = load <1 x half>, ptr addrspace(3) %105, align 2
  %134 = shufflevector <1 x half> %133, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %135 = shufflevector <1 x half> %121, <1 x half> %122, <8 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %136 = shufflevector <8 x half> %135, <8 x half> %124, <8 x i32> <i32 0, i32 1, i32 8, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %137 = shufflevector <8 x half> %136, <8 x half> %126, <8 x i32> <i32 0, i32 1, i32 2, i32 8, i32 poison, i32 poison, i32 poison, i32 poison>
  %138 = shufflevector <8 x half> %137, <8 x half> %128, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 poison, i32 poison, i32 poison>
  %139 = shufflevector <8 x half> %138, <8 x half> %130, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 8, i32 poison, i32 poison>
  %140 = shufflevector <8 x half> %139, <8 x half> %132, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 8, i32 poison>
  %141 = shufflevector <8 x half> %140, <8 x half> %134, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 8>
  %142 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %141, <8 x half> %116, <8 x float> %101)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store <2 x i32> %115, ptr addrspace(3) %44, align 8
  store <2 x i32> %120, ptr addrspace(3) %46, align 8
  %143 = shl i32 %26, 1
  %144 = add i32 %143, 96
  %145 = select i1 %22, i32 %144, i32 -2147483648
  %146 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %27, i32 %145, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %147 = load <8 x half>, ptr addrspace(3) %56, align 16
  %148 = shl nsw i32 %33, 1
  %149 = add nsw i32 %148, 10752
  %150 = select i1 %23, i32 %149, i32 -2147483648
  %151 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %34, i32 %150, i32 0, i32 0)
  %152 = load <1 x half>, ptr addrspace(3) %104, align 2
  %153 = load <1 x half>, ptr addrspace(3) %111, align 2
  %154 = load <1 x half>, ptr addrspace(3) %110, align 2
  %155 = shufflevector <1 x half> %154, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %156 = load <1 x half>, ptr addrspace(3) %109, align 2
  %157 = shufflevector <1 x half> %156, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %158 = load <1 x half>, ptr addrspace(3) %108, align 2
  %159 = shufflevector <1 x half> %158, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %160 = load <1 x half>, ptr addrspace(3) %107, align 2
  %161 = shufflevector <1 x half> %160, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %162 = load <1 x half>, ptr addrspace(3) %106, align 2
  %163 = shufflevector <1 x half> %162, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %164 = load <1 x half>, ptr addrspace(3) %105, align 2
  %165 = shufflevector <1 x half> %164, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %166 = shufflevector <1 x half> %152, <1 x half> %153, <8 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %167 = shufflevector <8 x half> %166, <8 x half> %155, <8 x i32> <i32 0, i32 1, i32 8, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %168 = shufflevector <8 x half> %167, <8 x half> %157, <8 x i32> <i32 0, i32 1, i32 2, i32 8, i32 poison, i32 poison, i32 poison, i32 poison>
  %169 = shufflevector <8 x half> %168, <8 x half> %159, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 poison, i32 poison, i32 poison>
  %170 = shufflevector <8 x half> %169, <8 x half> %161, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 8, i32 poison, i32 poison>
  %171 = shufflevector <8 x half> %170, <8 x half> %163, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 8, i32 poison>
  %172 = shufflevector <8 x half> %171, <8 x half> %165, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 8>
  %173 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %172, <8 x half> %147, <8 x float> %142)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store <2 x i32> %146, ptr addrspace(3) %44, align 8
  store <2 x i32> %151, ptr addrspace(3) %46, align 8
  %174 = shl i32 %26, 1
  %175 = add i32 %174, 128
  %176 = select i1 %22, i32 %175, i32 -2147483648
  %177 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %27, i32 %176, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %178 = load <8 x half>, ptr addrspace(3) %56, align 16
  %179 = shl nsw i32 %33, 1
  %180 = add nsw i32 %179, 14336
  %181 = select i1 %23, i32 %180, i32 -2147483648
  %182 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %34, i32 %181, i32 0, i32 0)
  %183 = load <1 x half>, ptr addrspace(3) %104, align 2
  %184 = load <1 x half>, ptr addrspace(3) %111, align 2
  %185 = load <1 x half>, ptr addrspace(3) %110, align 2
  %186 = shufflevector <1 x half> %185, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %187 = load <1 x half>, ptr addrspace(3) %109, align 2
  %188 = shufflevector <1 x half> %187, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %189 = load <1 x half>, ptr addrspace(3) %108, align 2
  %190 = shufflevector <1 x half> %189, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %191 = load <1 x half>, ptr addrspace(3) %107, align 2
  %192 = shufflevector <1 x half> %191, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %193 = load <1 x half>, ptr addrspace(3) %106, align 2
  %194 = shufflevector <1 x half> %193, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %195 = load <1 x half>, ptr addrspace(3) %105, align 2
  %196 = shufflevector <1 x half> %195, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %197 = shufflevector <1 x half> %183, <1 x half> %184, <8 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %198 = shufflevector <8 x half> %197, <8 x half> %186, <8 x i32> <i32 0, i32 1, i32 8, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %199 = shufflevector <8 x half> %198, <8 x half> %188, <8 x i32> <i32 0, i32 1, i32 2, i32 8, i32 poison, i32 poison, i32 poison, i32 poison>
  %200 = shufflevector <8 x half> %199, <8 x half> %190, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 poison, i32 poison, i32 poison>
  %201 = shufflevector <8 x half> %200, <8 x half> %192, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 8, i32 poison, i32 poison>
  %202 = shufflevector <8 x half> %201, <8 x half> %194, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 8, i32 poison>
  %203 = shufflevector <8 x half> %202, <8 x half> %196, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 8>
  %204 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %203, <8 x half> %178, <8 x float> %173)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store <2 x i32> %177, ptr addrspace(3) %44, align 8
  store <2 x i32> %182, ptr addrspace(3) %46, align 8
  %205 = shl i32 %26, 1
  %206 = add i32 %205, 160
  %207 = select i1 %22, i32 %206, i32 -2147483648
  %208 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %27, i32 %207, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %209 = load <8 x half>, ptr addrspace(3) %56, align 16
  %210 = shl nsw i32 %33, 1
  %211 = add nsw i32 %210, 17920
  %212 = select i1 %23, i32 %211, i32 -2147483648
  %213 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %34, i32 %212, i32 0, i32 0)
  %214 = load <1 x half>, ptr addrspace(3) %104, align 2
  %215 = load <1 x half>, ptr addrspace(3) %111, align 2
  %216 = load <1 x half>, ptr addrspace(3) %110, align 2
  %217 = shufflevector <1 x half> %216, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %218 = load <1 x half>, ptr addrspace(3) %109, align 2
  %219 = shufflevector <1 x half> %218, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %220 = load <1 x half>, ptr addrspace(3) %108, align 2
  %221 = shufflevector <1 x half> %220, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %222 = load <1 x half>, ptr addrspace(3) %107, align 2
  %223 = shufflevector <1 x half> %222, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %224 = load <1 x half>, ptr addrspace(3) %106, align 2
  %225 = shufflevector <1 x half> %224, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %226 = load <1 x half>, ptr addrspace(3) %105, align 2
  %227 = shufflevector <1 x half> %226, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %228 = shufflevector <1 x half> %214, <1 x half> %215, <8 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %229 = shufflevector <8 x half> %228, <8 x half> %217, <8 x i32> <i32 0, i32 1, i32 8, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %230 = shufflevector <8 x half> %229, <8 x half> %219, <8 x i32> <i32 0, i32 1, i32 2, i32 8, i32 poison, i32 poison, i32 poison, i32 poison>
  %231 = shufflevector <8 x half> %230, <8 x half> %221, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 poison, i32 poison, i32 poison>
  %232 = shufflevector <8 x half> %231, <8 x half> %223, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 8, i32 poison, i32 poison>
  %233 = shufflevector <8 x half> %232, <8 x half> %225, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 8, i32 poison>
  %234 = shufflevector <8 x half> %233, <8 x half> %227, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 8>
  %235 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %234, <8 x half> %209, <8 x float> %204)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store <2 x i32> %208, ptr addrspace(3) %44, align 8
  store <2 x i32> %213, ptr addrspace(3) %46, align 8
  %236 = shl i32 %26, 1
  %237 = add i32 %236, 192
  %238 = select i1 %22, i32 %237, i32 -2147483648
  %239 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %27, i32 %238, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %240 = load <8 x half>, ptr addrspace(3) %56, align 16
  %241 = shl nsw i32 %33, 1
  %242 = add nsw i32 %241, 21504
  %243 = select i1 %23, i32 %242, i32 -2147483648
  %244 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %34, i32 %243, i32 0, i32 0)
  %245 = load <1 x half>, ptr addrspace(3) %104, align 2
  %246 = load <1 x half>, ptr addrspace(3) %111, align 2
  %247 = load <1 x half>, ptr addrspace(3) %110, align 2
  %248 = shufflevector <1 x half> %247, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %249 = load <1 x half>, ptr addrspace(3) %109, align 2
  %250 = shufflevector <1 x half> %249, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %251 = load <1 x half>, ptr addrspace(3) %108, align 2
  %252 = shufflevector <1 x half> %251, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %253 = load <1 x half>, ptr addrspace(3) %107, align 2
  %254 = shufflevector <1 x half> %253, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %255 = load <1 x half>, ptr addrspace(3) %106, align 2
  %256 = shufflevector <1 x half> %255, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %257 = load <1 x half>, ptr addrspace(3) %105, align 2
  %258 = shufflevector <1 x half> %257, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %259 = shufflevector <1 x half> %245, <1 x half> %246, <8 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %260 = shufflevector <8 x half> %259, <8 x half> %248, <8 x i32> <i32 0, i32 1, i32 8, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %261 = shufflevector <8 x half> %260, <8 x half> %250, <8 x i32> <i32 0, i32 1, i32 2, i32 8, i32 poison, i32 poison, i32 poison, i32 poison>
  %262 = shufflevector <8 x half> %261, <8 x half> %252, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 poison, i32 poison, i32 poison>
  %263 = shufflevector <8 x half> %262, <8 x half> %254, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 8, i32 poison, i32 poison>
  %264 = shufflevector <8 x half> %263, <8 x half> %256, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 8, i32 poison>
  %265 = shufflevector <8 x half> %264, <8 x half> %258, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 8>
  %266 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %265, <8 x half> %240, <8 x float> %235)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store <2 x i32> %239, ptr addrspace(3) %44, align 8
  store <2 x i32> %244, ptr addrspace(3) %46, align 8
  %267 = shl i32 %26, 1
  %268 = add i32 %267, 224
  %269 = select i1 %22, i32 %268, i32 -2147483648
  %270 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %27, i32 %269, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %271 = load <8 x half>, ptr addrspace(3) %56, align 16
  %272 = shl nsw i32 %33, 1
  %273 = add nsw i32 %272, 25088
  %274 = select i1 %23, i32 %273, i32 -2147483648
  %275 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %34, i32 %274, i32 0, i32 0)
  %276 = load <1 x half>, ptr addrspace(3) %104, align 2
  %277 = load <1 x half>, ptr addrspace(3) %111, align 2
  %278 = load <1 x half>, ptr addrspace(3) %110, align 2
  %279 = shufflevector <1 x half> %278, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %280 = load <1 x half>, ptr addrspace(3) %109, align 2
  %281 = shufflevector <1 x half> %280, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %282 = load <1 x half>, ptr addrspace(3) %108, align 2
  %283 = shufflevector <1 x half> %282, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %284 = load <1 x half>, ptr addrspace(3) %107, align 2
  %285 = shufflevector <1 x half> %284, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %286 = load <1 x half>, ptr addrspace(3) %106, align 2
  %287 = shufflevector <1 x half> %286, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %288 = load <1 x half>, ptr addrspace(3) %105, align 2
  %289 = shufflevector <1 x half> %288, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %290 = shufflevector <1 x half> %276, <1 x half> %277, <8 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %291 = shufflevector <8 x half> %290, <8 x half> %279, <8 x i32> <i32 0, i32 1, i32 8, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %292 = shufflevector <8 x half> %291, <8 x half> %281, <8 x i32> <i32 0, i32 1, i32 2, i32 8, i32 poison, i32 poison, i32 poison, i32 poison>
  %293 = shufflevector <8 x half> %292, <8 x half> %283, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 poison, i32 poison, i32 poison>
  %294 = shufflevector <8 x half> %293, <8 x half> %285, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 8, i32 poison, i32 poison>
  %295 = shufflevector <8 x half> %294, <8 x half> %287, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 8, i32 poison>
  %296 = shufflevector <8 x half> %295, <8 x half> %289, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 8>
  %297 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %296, <8 x half> %271, <8 x float> %266)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store <2 x i32> %270, ptr addrspace(3) %44, align 8
  store <2 x i32> %275, ptr addrspace(3) %46, align 8
  %298 = shl i32 %26, 1
  %299 = add i32 %298, 256
  %300 = select i1 %22, i32 %299, i32 -2147483648
  %301 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %27, i32 %300, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %302 = load <8 x half>, ptr addrspace(3) %56, align 16
  %303 = shl nsw i32 %33, 1
  %304 = add nsw i32 %303, 28672
  %305 = select i1 %23, i32 %304, i32 -2147483648
  %306 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %34, i32 %305, i32 0, i32 0)
  %307 = load <1 x half>, ptr addrspace(3) %104, align 2
  %308 = load <1 x half>, ptr addrspace(3) %111, align 2
  %309 = load <1 x half>, ptr addrspace(3) %110, align 2
  %310 = shufflevector <1 x half> %309, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %311 = load <1 x half>, ptr addrspace(3) %109, align 2
  %312 = shufflevector <1 x half> %311, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %313 = load <1 x half>, ptr addrspace(3) %108, align 2
  %314 = shufflevector <1 x half> %313, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %315 = load <1 x half>, ptr addrspace(3) %107, align 2
  %316 = shufflevector <1 x half> %315, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %317 = load <1 x half>, ptr addrspace(3) %106, align 2
  %318 = shufflevector <1 x half> %317, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %319 = load <1 x half>, ptr addrspace(3) %105, align 2
  %320 = shufflevector <1 x half> %319, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %321 = shufflevector <1 x half> %307, <1 x half> %308, <8 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %322 = shufflevector <8 x half> %321, <8 x half> %310, <8 x i32> <i32 0, i32 1, i32 8, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %323 = shufflevector <8 x half> %322, <8 x half> %312, <8 x i32> <i32 0, i32 1, i32 2, i32 8, i32 poison, i32 poison, i32 poison, i32 poison>
  %324 = shufflevector <8 x half> %323, <8 x half> %314, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 poison, i32 poison, i32 poison>
  %325 = shufflevector <8 x half> %324, <8 x half> %316, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 8, i32 poison, i32 poison>
  %326 = shufflevector <8 x half> %325, <8 x half> %318, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 8, i32 poison>
  %327 = shufflevector <8 x half> %326, <8 x half> %320, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 8>
  %328 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %327, <8 x half> %302, <8 x float> %297)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store <2 x i32> %301, ptr addrspace(3) %44, align 8
  store <2 x i32> %306, ptr addrspace(3) %46, align 8
  %329 = shl i32 %26, 1
  %330 = add i32 %329, 288
  %331 = select i1 %22, i32 %330, i32 -2147483648
  %332 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %27, i32 %331, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %333 = load <8 x half>, ptr addrspace(3) %56, align 16
  %334 = shl nsw i32 %33, 1
  %335 = add nsw i32 %334, 32256
  %336 = select i1 %23, i32 %335, i32 -2147483648
  %337 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %34, i32 %336, i32 0, i32 0)
  %338 = load <1 x half>, ptr addrspace(3) %104, align 2
  %339 = load <1 x half>, ptr addrspace(3) %111, align 2
  %340 = load <1 x half>, ptr addrspace(3) %110, align 2
  %341 = shufflevector <1 x half> %340, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %342 = load <1 x half>, ptr addrspace(3) %109, align 2
  %343 = shufflevector <1 x half> %342, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %344 = load <1 x half>, ptr addrspace(3) %108, align 2
  %345 = shufflevector <1 x half> %344, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %346 = load <1 x half>, ptr addrspace(3) %107, align 2
  %347 = shufflevector <1 x half> %346, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %348 = load <1 x half>, ptr addrspace(3) %106, align 2
  %349 = shufflevector <1 x half> %348, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %350 = load <1 x half>, ptr addrspace(3) %105, align 2
  %351 = shufflevector <1 x half> %350, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %352 = shufflevector <1 x half> %338, <1 x half> %339, <8 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %353 = shufflevector <8 x half> %352, <8 x half> %341, <8 x i32> <i32 0, i32 1, i32 8, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %354 = shufflevector <8 x half> %353, <8 x half> %343, <8 x i32> <i32 0, i32 1, i32 2, i32 8, i32 poison, i32 poison, i32 poison, i32 poison>
  %355 = shufflevector <8 x half> %354, <8 x half> %345, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 poison, i32 poison, i32 poison>
  %356 = shufflevector <8 x half> %355, <8 x half> %347, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 8, i32 poison, i32 poison>
  %357 = shufflevector <8 x half> %356, <8 x half> %349, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 8, i32 poison>
  %358 = shufflevector <8 x half> %357, <8 x half> %351, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 8>
  %359 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %358, <8 x half> %333, <8 x float> %328)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store <2 x i32> %332, ptr addrspace(3) %44, align 8
  store <2 x i32> %337, ptr addrspace(3) %46, align 8
  %360 = shl i32 %26, 1
  %361 = add i32 %360, 320
  %362 = select i1 %22, i32 %361, i32 -2147483648
  %363 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %27, i32 %362, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %364 = load <8 x half>, ptr addrspace(3) %56, align 16
  %365 = shl nsw i32 %33, 1
  %366 = add nsw i32 %365, 35840
  %367 = select i1 %23, i32 %366, i32 -2147483648
  %368 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %34, i32 %367, i32 0, i32 0)
  %369 = load <1 x half>, ptr addrspace(3) %104, align 2
  %370 = load <1 x half>, ptr addrspace(3) %111, align 2
  %371 = load <1 x half>, ptr addrspace(3) %110, align 2
  %372 = shufflevector <1 x half> %371, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %373 = load <1 x half>, ptr addrspace(3) %109, align 2
  %374 = shufflevector <1 x half> %373, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %375 = load <1 x half>, ptr addrspace(3) %108, align 2
  %376 = shufflevector <1 x half> %375, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %377 = load <1 x half>, ptr addrspace(3) %107, align 2
  %378 = shufflevector <1 x half> %377, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %379 = load <1 x half>, ptr addrspace(3) %106, align 2
  %380 = shufflevector <1 x half> %379, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %381 = load <1 x half>, ptr addrspace(3) %105, align 2
  %382 = shufflevector <1 x half> %381, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %383 = shufflevector <1 x half> %369, <1 x half> %370, <8 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %384 = shufflevector <8 x half> %383, <8 x half> %372, <8 x i32> <i32 0, i32 1, i32 8, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %385 = shufflevector <8 x half> %384, <8 x half> %374, <8 x i32> <i32 0, i32 1, i32 2, i32 8, i32 poison, i32 poison, i32 poison, i32 poison>
  %386 = shufflevector <8 x half> %385, <8 x half> %376, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 poison, i32 poison, i32 poison>
  %387 = shufflevector <8 x half> %386, <8 x half> %378, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 8, i32 poison, i32 poison>
  %388 = shufflevector <8 x half> %387, <8 x half> %380, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 8, i32 poison>
  %389 = shufflevector <8 x half> %388, <8 x half> %382, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 8>
  %390 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %389, <8 x half> %364, <8 x float> %359)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store <2 x i32> %363, ptr addrspace(3) %44, align 8
  store <2 x i32> %368, ptr addrspace(3) %46, align 8
  %391 = or disjoint i32 %12, 16
  %392 = or disjoint i32 %14, 1
  %393 = or disjoint i32 %14, 2
  %394 = or disjoint i32 %14, 3
  %395 = or disjoint i32 %7, %12
  %396 = or disjoint i32 %391, %7
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %397 = and i32 %8, 64
  %398 = shl nuw nsw i32 %397, 3
  %399 = getelementptr inbounds nuw i8, ptr addrspace(3) %54, i32 %398
  %400 = getelementptr inbounds nuw i8, ptr addrspace(3) %399, i32 %53
  %401 = load <8 x half>, ptr addrspace(3) %400, align 16
  %402 = and i32 %8, 15
  %403 = shl nuw nsw i32 %402, 1
  %404 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 1024), i32 %59
  %405 = getelementptr inbounds nuw i8, ptr addrspace(3) %404, i32 %60
  %406 = getelementptr inbounds nuw i8, ptr addrspace(3) %405, i32 %403
  %407 = load <1 x half>, ptr addrspace(3) %406, align 2
  %408 = getelementptr inbounds nuw i8, ptr addrspace(3) %406, i32 64
  %409 = load <1 x half>, ptr addrspace(3) %408, align 2
  %410 = getelementptr inbounds nuw i8, ptr addrspace(3) %406, i32 128
  %411 = load <1 x half>, ptr addrspace(3) %410, align 2
  %412 = shufflevector <1 x half> %411, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %413 = getelementptr inbounds nuw i8, ptr addrspace(3) %406, i32 192
  %414 = load <1 x half>, ptr addrspace(3) %413, align 2
  %415 = shufflevector <1 x half> %414, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %416 = getelementptr inbounds nuw i8, ptr addrspace(3) %406, i32 256
  %417 = load <1 x half>, ptr addrspace(3) %416, align 2
  %418 = shufflevector <1 x half> %417, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %419 = getelementptr inbounds nuw i8, ptr addrspace(3) %406, i32 320
  %420 = load <1 x half>, ptr addrspace(3) %419, align 2
  %421 = shufflevector <1 x half> %420, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %422 = getelementptr inbounds nuw i8, ptr addrspace(3) %406, i32 384
  %423 = load <1 x half>, ptr addrspace(3) %422, align 2
  %424 = shufflevector <1 x half> %423, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %425 = getelementptr inbounds nuw i8, ptr addrspace(3) %406, i32 448
  %426 = load <1 x half>, ptr addrspace(3) %425, align 2
  %427 = shufflevector <1 x half> %426, <1 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %428 = shufflevector <1 x half> %407, <1 x half> %409, <8 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %429 = shufflevector <8 x half> %428, <8 x half> %412, <8 x i32> <i32 0, i32 1, i32 8, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %430 = shufflevector <8 x half> %429, <8 x half> %415, <8 x i32> <i32 0, i32 1, i32 2, i32 8, i32 poison, i32 poison, i32 poison, i32 poison>
  %431 = shufflevector <8 x half> %430, <8 x half> %418, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 poison, i32 poison, i32 poison>
  %432 = shufflevector <8 x half> %431, <8 x half> %421, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 8, i32 poison, i32 poison>
  %433 = shufflevector <8 x half> %432, <8 x half> %424, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 8, i32 poison>
  %434 = shufflevector <8 x half> %433, <8 x half> %427, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 8>
  %435 = tail call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %434, <8 x half> %401, <8 x float> %390)
  %436 = mul i32 %6, 3584
  %437 = mul nuw nsw i32 %391, 112
  %438 = add i32 %436, %17
  %439 = add i32 %437, %438
  %440 = add i32 %439, %14
  %441 = or disjoint i32 %392, %438
  %442 = add i32 %441, %437
  %443 = or disjoint i32 %393, %438
  %444 = add i32 %443, %437
  %445 = or disjoint i32 %394, %438
  %446 = add i32 %445, %437
  %447 = icmp slt i32 %395, 80
  %448 = icmp slt i32 %396, 80
  %449 = and i1 %447, %23
  %450 = and i1 %23, %448
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %451 = shl nuw nsw i32 %13, 9
  %452 = shl nuw nsw i32 %402, 4
  %453 = and i32 %57, 96
  %454 = shl nuw nsw i32 %397, 2
  %455 = or disjoint i32 %451, %454
  %456 = xor i32 %452, %453
  %457 = or disjoint i32 %455, %456
  %458 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %457
  %459 = shufflevector <8 x float> %435, <8 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x float> %459, ptr addrspace(3) %458, align 16
  %460 = xor i32 %457, 16
  %461 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %460
  %462 = shufflevector <8 x float> %435, <8 x float> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  store <4 x float> %462, ptr addrspace(3) %461, align 16
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %463 = shl nuw nsw i32 %8, 6
  %464 = and i32 %463, 3584
  %465 = shl nuw nsw i32 %13, 4
  %466 = shl nuw nsw i32 %11, 1
  %467 = or disjoint i32 %464, %465
  %468 = xor i32 %467, %466
  %469 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %468
  %470 = getelementptr inbounds nuw i8, ptr addrspace(3) %469, i32 256
  %471 = load <4 x float>, ptr addrspace(3) %470, align 16
  %472 = extractelement <4 x float> %471, i64 0
  %473 = extractelement <4 x float> %471, i64 1
  %474 = extractelement <4 x float> %471, i64 2
  %475 = extractelement <4 x float> %471, i64 3
  %476 = sext i32 %440 to i64
  %477 = getelementptr float, ptr addrspace(1) %2, i64 %476
  %478 = sext i32 %442 to i64
  %479 = getelementptr float, ptr addrspace(1) %2, i64 %478
  %480 = sext i32 %444 to i64
  %481 = getelementptr float, ptr addrspace(1) %2, i64 %480
  %482 = sext i32 %446 to i64
  %483 = getelementptr float, ptr addrspace(1) %2, i64 %482
  br i1 %449, label %.critedge, label %.critedge2

.critedge:                                        ; preds = %.peel.begin
  %484 = add nuw nsw i32 %31, %394
  %485 = add i32 %484, %438
  %486 = sext i32 %485 to i64
  %487 = getelementptr float, ptr addrspace(1) %2, i64 %486
  %488 = add nuw nsw i32 %31, %393
  %489 = add i32 %488, %438
  %490 = sext i32 %489 to i64
  %491 = getelementptr float, ptr addrspace(1) %2, i64 %490
  %492 = add nuw nsw i32 %31, %392
  %493 = add i32 %492, %438
  %494 = sext i32 %493 to i64
  %495 = getelementptr float, ptr addrspace(1) %2, i64 %494
  %496 = add i32 %32, %438
  %497 = sext i32 %496 to i64
  %498 = getelementptr float, ptr addrspace(1) %2, i64 %497
  %499 = load <4 x float>, ptr addrspace(3) %469, align 16
  %500 = extractelement <4 x float> %499, i64 3
  %501 = extractelement <4 x float> %499, i64 2
  %502 = extractelement <4 x float> %499, i64 1
  %503 = extractelement <4 x float> %499, i64 0
  %504 = atomicrmw fadd ptr addrspace(1) %498, float %503 syncscope("agent") release, align 4
  %505 = atomicrmw fadd ptr addrspace(1) %495, float %502 syncscope("agent") monotonic, align 4
  %506 = atomicrmw fadd ptr addrspace(1) %491, float %501 syncscope("agent") monotonic, align 4
  %507 = atomicrmw fadd ptr addrspace(1) %487, float %500 syncscope("agent") monotonic, align 4
  br label %.critedge2

.critedge2:                                       ; preds = %.peel.begin, %.critedge
  br i1 %450, label %.critedge4, label %.critedge6

.critedge4:                                       ; preds = %.critedge2
  %508 = atomicrmw fadd ptr addrspace(1) %477, float %472 syncscope("agent") monotonic, align 4
  %509 = atomicrmw fadd ptr addrspace(1) %479, float %473 syncscope("agent") monotonic, align 4
  %510 = atomicrmw fadd ptr addrspace(1) %481, float %474 syncscope("agent") monotonic, align 4
  %511 = atomicrmw fadd ptr addrspace(1) %483, float %475 syncscope("agent") acquire, align 4
  br label %.critedge6

.critedge6:                                       ; preds = %.critedge2, %.critedge4
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) readnone, i16, i64, i32) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) readonly captures(none), i32, i32, i32 immarg) #2

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #3

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half>, <8 x half>, <8 x float>) #4

attributes #0 = { nofree norecurse nounwind "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,128" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-waves-per-eu"="0, 0" "denormal-fp-math-f32"="ieee" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #3 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
