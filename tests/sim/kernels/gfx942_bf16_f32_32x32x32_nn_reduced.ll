; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16

; Function Attrs: nofree norecurse nounwind
define amdgpu_kernel void @pointers(ptr addrspace(1) inreg readonly captures(none) %0, ptr addrspace(1) inreg readonly captures(none) %1, ptr addrspace(1) inreg writeonly captures(none) %2, ptr addrspace(1) inreg readnone captures(none) %3, ptr addrspace(1) inreg readnone captures(none) %4) local_unnamed_addr #0 {
.peel.begin:
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %6 = sdiv i32 %5, 4
  %7 = shl i32 %6, 5
  %8 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %9 = and i32 %8, 31
  %10 = lshr i32 %8, 3
  %11 = and i32 %10, 31
  %12 = and i32 %8, 32
  %13 = shl nuw nsw i32 %8, 2
  %14 = and i32 %13, 28
  %15 = or disjoint i32 %7, %11
  %16 = mul i32 %6, 4
  %.decomposed = sub i32 %5, %16
  %17 = shl nsw i32 %.decomposed, 5
  %18 = or disjoint i32 %17, %14
  %19 = mul i32 %6, 5632
  %20 = icmp slt i32 %15, 80
  %21 = icmp slt i32 %18, 112
  %22 = mul nuw nsw i32 %11, 176
  %23 = add nuw nsw i32 %22, %14
  %24 = add i32 %23, %19
  %25 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %0, i16 0, i64 2147483646, i32 159744)
  %26 = shl i32 %24, 1
  %27 = select i1 %20, i32 %26, i32 -2147483648
  %28 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %25, i32 %27, i32 0, i32 0)
  %29 = mul nuw nsw i32 %11, 112
  %30 = add nuw nsw i32 %29, %14
  %31 = add nsw i32 %30, %17
  %32 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %1, i16 0, i64 2147483646, i32 159744)
  %33 = shl nsw i32 %31, 1
  %34 = select i1 %21, i32 %33, i32 -2147483648
  %35 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %32, i32 %34, i32 0, i32 0)
  %36 = shl nuw nsw i32 %8, 3
  %37 = and i32 %36, 2040
  %38 = lshr i32 %8, 1
  %39 = and i32 %38, 56
  %40 = xor i32 %37, %39
  %41 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %40
  store <2 x i32> %28, ptr addrspace(3) %41, align 8
  %42 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %37
  %43 = shl nuw nsw i32 %9, 6
  %44 = and i32 %13, 56
  %45 = lshr exact i32 %12, 2
  %46 = xor i32 %44, %45
  %47 = or disjoint i32 %46, %43
  %48 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %47
  %49 = xor i32 %47, 16
  %50 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %49
  %51 = xor i32 %47, 32
  %52 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %51
  %53 = xor i32 %47, 48
  %54 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %53
  %55 = shl nuw nsw i32 %9, 1
  %56 = shl nuw nsw i32 %12, 3
  store <2 x i32> %35, ptr addrspace(3) %42, align 8
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  %57 = load <4 x i16>, ptr addrspace(3) %48, align 8
  %58 = load <4 x i16>, ptr addrspace(3) %50, align 8
  %59 = load <4 x i16>, ptr addrspace(3) %52, align 8
  %60 = load <4 x i16>, ptr addrspace(3) %54, align 8
  tail call void @llvm.amdgcn.s.setprio(i16 1)
  %61 = shl i32 %24, 1
  %62 = add i32 %61, 64
  %63 = select i1 %20, i32 %62, i32 -2147483648
  %64 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %25, i32 %63, i32 0, i32 0)
  tail call void @llvm.amdgcn.sched.barrier(i32 0)
  %65 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %56
  %66 = getelementptr inbounds nuw i8, ptr addrspace(3) %65, i32 %55
  %67 = load <1 x i16>, ptr addrspace(3) %66, align 2
  %68 = getelementptr inbounds nuw i8, ptr addrspace(3) %66, i32 64
  %69 = load <1 x i16>, ptr addrspace(3) %68, align 2
  %70 = getelementptr inbounds nuw i8, ptr addrspace(3) %66, i32 128
  %71 = load <1 x i16>, ptr addrspace(3) %70, align 2
  %72 = shufflevector <1 x i16> %71, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %73 = getelementptr inbounds nuw i8, ptr addrspace(3) %66, i32 192
  %74 = load <1 x i16>, ptr addrspace(3) %73, align 2
  %75 = shufflevector <1 x i16> %74, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %76 = getelementptr inbounds nuw i8, ptr addrspace(3) %66, i32 512
  %77 = load <1 x i16>, ptr addrspace(3) %76, align 2
  %78 = getelementptr inbounds nuw i8, ptr addrspace(3) %66, i32 576
  %79 = load <1 x i16>, ptr addrspace(3) %78, align 2
  %80 = getelementptr inbounds nuw i8, ptr addrspace(3) %66, i32 640
  %81 = load <1 x i16>, ptr addrspace(3) %80, align 2
  %82 = shufflevector <1 x i16> %81, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %83 = getelementptr inbounds nuw i8, ptr addrspace(3) %66, i32 704
  %84 = load <1 x i16>, ptr addrspace(3) %83, align 2
  %85 = shufflevector <1 x i16> %84, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %86 = getelementptr inbounds nuw i8, ptr addrspace(3) %66, i32 1024
  %87 = load <1 x i16>, ptr addrspace(3) %86, align 2
  %88 = getelementptr inbounds nuw i8, ptr addrspace(3) %66, i32 1088
  %89 = load <1 x i16>, ptr addrspace(3) %88, align 2
  %90 = getelementptr inbounds nuw i8, ptr addrspace(3) %66, i32 1152
  %91 = load <1 x i16>, ptr addrspace(3) %90, align 2
  %92 = shufflevector <1 x i16> %91, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %93 = getelementptr inbounds nuw i8, ptr addrspace(3) %66, i32 1216
  %94 = load <1 x i16>, ptr addrspace(3) %93, align 2
  %95 = shufflevector <1 x i16> %94, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %96 = getelementptr inbounds nuw i8, ptr addrspace(3) %66, i32 1536
  %97 = load <1 x i16>, ptr addrspace(3) %96, align 2
  %98 = getelementptr inbounds nuw i8, ptr addrspace(3) %66, i32 1600
  %99 = load <1 x i16>, ptr addrspace(3) %98, align 2
  %100 = getelementptr inbounds nuw i8, ptr addrspace(3) %66, i32 1664
  %101 = load <1 x i16>, ptr addrspace(3) %100, align 2
  %102 = shufflevector <1 x i16> %101, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %103 = getelementptr inbounds nuw i8, ptr addrspace(3) %66, i32 1728
  %104 = load <1 x i16>, ptr addrspace(3) %103, align 2
  %105 = shufflevector <1 x i16> %104, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  tail call void @llvm.amdgcn.s.setprio(i16 0)
  %106 = shl nsw i32 %31, 1
  %107 = add nsw i32 %106, 7168
  %108 = select i1 %21, i32 %107, i32 -2147483648
  %109 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %32, i32 %108, i32 0, i32 0)
  tail call void @llvm.amdgcn.sched.barrier(i32 1)
  %110 = shufflevector <1 x i16> %67, <1 x i16> %69, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %111 = shufflevector <4 x i16> %110, <4 x i16> %72, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %112 = shufflevector <4 x i16> %111, <4 x i16> %75, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %113 = shufflevector <1 x i16> %77, <1 x i16> %79, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %114 = shufflevector <4 x i16> %113, <4 x i16> %82, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %115 = shufflevector <4 x i16> %114, <4 x i16> %85, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %116 = shufflevector <1 x i16> %87, <1 x i16> %89, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %117 = shufflevector <4 x i16> %116, <4 x i16> %92, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %118 = shufflevector <4 x i16> %117, <4 x i16> %95, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %119 = shufflevector <1 x i16> %97, <1 x i16> %99, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %120 = shufflevector <4 x i16> %119, <4 x i16> %102, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %121 = shufflevector <4 x i16> %120, <4 x i16> %105, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %122 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %112, <4 x i16> %57, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
  tail call void @llvm.amdgcn.s.setprio(i16 1)
  %123 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %115, <4 x i16> %58, <16 x float> %122, i32 0, i32 0, i32 0)
  %124 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %118, <4 x i16> %59, <16 x float> %123, i32 0, i32 0, i32 0)
  %125 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %121, <4 x i16> %60, <16 x float> %124, i32 0, i32 0, i32 0)
  tail call void @llvm.amdgcn.s.setprio(i16 0)
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  store <2 x i32> %64, ptr addrspace(3) %41, align 8
  store <2 x i32> %109, ptr addrspace(3) %42, align 8
  %126 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %56
  %127 = getelementptr inbounds nuw i8, ptr addrspace(3) %126, i32 %55
  %128 = getelementptr inbounds nuw i8, ptr addrspace(3) %127, i32 1728
  %129 = getelementptr inbounds nuw i8, ptr addrspace(3) %127, i32 1664
  %130 = getelementptr inbounds nuw i8, ptr addrspace(3) %127, i32 1600
  %131 = getelementptr inbounds nuw i8, ptr addrspace(3) %127, i32 1536
  %132 = getelementptr inbounds nuw i8, ptr addrspace(3) %127, i32 1216
  %133 = getelementptr inbounds nuw i8, ptr addrspace(3) %127, i32 1152
  %134 = getelementptr inbounds nuw i8, ptr addrspace(3) %127, i32 1088
  %135 = getelementptr inbounds nuw i8, ptr addrspace(3) %127, i32 1024
  %136 = getelementptr inbounds nuw i8, ptr addrspace(3) %127, i32 704
  %137 = getelementptr inbounds nuw i8, ptr addrspace(3) %127, i32 640
  %138 = getelementptr inbounds nuw i8, ptr addrspace(3) %127, i32 576
  %139 = getelementptr inbounds nuw i8, ptr addrspace(3) %127, i32 512
  %140 = getelementptr inbounds nuw i8, ptr addrspace(3) %127, i32 192
  %141 = getelementptr inbounds nuw i8, ptr addrspace(3) %127, i32 128
  %142 = getelementptr inbounds nuw i8, ptr addrspace(3) %127, i32 64
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  %143 = load <4 x i16>, ptr addrspace(3) %48, align 8
  %144 = load <4 x i16>, ptr addrspace(3) %50, align 8
  %145 = load <4 x i16>, ptr addrspace(3) %52, align 8
  %146 = load <4 x i16>, ptr addrspace(3) %54, align 8
  tail call void @llvm.amdgcn.s.setprio(i16 1)
  %147 = shl i32 %24, 1
  %148 = add i32 %147, 128
  %149 = select i1 %20, i32 %148, i32 -2147483648
  %150 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %25, i32 %149, i32 0, i32 0)
  tail call void @llvm.amdgcn.sched.barrier(i32 0)
  %151 = load <1 x i16>, ptr addrspace(3) %127, align 2
  %152 = load <1 x i16>, ptr addrspace(3) %142, align 2
  %153 = load <1 x i16>, ptr addrspace(3) %141, align 2
  %154 = shufflevector <1 x i16> %153, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %155 = load <1 x i16>, ptr addrspace(3) %140, align 2
  %156 = shufflevector <1 x i16> %155, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %157 = load <1 x i16>, ptr addrspace(3) %139, align 2
  %158 = load <1 x i16>, ptr addrspace(3) %138, align 2
  %159 = load <1 x i16>, ptr addrspace(3) %137, align 2
  %160 = shufflevector <1 x i16> %159, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %161 = load <1 x i16>, ptr addrspace(3) %136, align 2
  %162 = shufflevector <1 x i16> %161, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %163 = load <1 x i16>, ptr addrspace(3) %135, align 2
  %164 = load <1 x i16>, ptr addrspace(3) %134, align 2
  %165 = load <1 x i16>, ptr addrspace(3) %133, align 2
  %166 = shufflevector <1 x i16> %165, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %167 = load <1 x i16>, ptr addrspace(3) %132, align 2
  %168 = shufflevector <1 x i16> %167, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %169 = load <1 x i16>, ptr addrspace(3) %131, align 2
  %170 = load <1 x i16>, ptr addrspace(3) %130, align 2
  %171 = load <1 x i16>, ptr addrspace(3) %129, align 2
  %172 = shufflevector <1 x i16> %171, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %173 = load <1 x i16>, ptr addrspace(3) %128, align 2
  %174 = shufflevector <1 x i16> %173, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  tail call void @llvm.amdgcn.s.setprio(i16 0)
  %175 = shl nsw i32 %31, 1
  %176 = add nsw i32 %175, 14336
  %177 = select i1 %21, i32 %176, i32 -2147483648
  %178 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %32, i32 %177, i32 0, i32 0)
  tail call void @llvm.amdgcn.sched.barrier(i32 1)
  %179 = shufflevector <1 x i16> %151, <1 x i16> %152, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %180 = shufflevector <4 x i16> %179, <4 x i16> %154, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %181 = shufflevector <4 x i16> %180, <4 x i16> %156, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %182 = shufflevector <1 x i16> %157, <1 x i16> %158, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %183 = shufflevector <4 x i16> %182, <4 x i16> %160, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %184 = shufflevector <4 x i16> %183, <4 x i16> %162, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %185 = shufflevector <1 x i16> %163, <1 x i16> %164, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %186 = shufflevector <4 x i16> %185, <4 x i16> %166, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %187 = shufflevector <4 x i16> %186, <4 x i16> %168, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %188 = shufflevector <1 x i16> %169, <1 x i16> %170, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %189 = shufflevector <4 x i16> %188, <4 x i16> %172, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %190 = shufflevector <4 x i16> %189, <4 x i16> %174, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %191 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %181, <4 x i16> %143, <16 x float> %125, i32 0, i32 0, i32 0)
  tail call void @llvm.amdgcn.s.setprio(i16 1)
  %192 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %184, <4 x i16> %144, <16 x float> %191, i32 0, i32 0, i32 0)
  %193 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %187, <4 x i16> %145, <16 x float> %192, i32 0, i32 0, i32 0)
  %194 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %190, <4 x i16> %146, <16 x float> %193, i32 0, i32 0, i32 0)
  tail call void @llvm.amdgcn.s.setprio(i16 0)
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  store <2 x i32> %150, ptr addrspace(3) %41, align 8
  store <2 x i32> %178, ptr addrspace(3) %42, align 8
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  %195 = load <4 x i16>, ptr addrspace(3) %48, align 8
  %196 = load <4 x i16>, ptr addrspace(3) %50, align 8
  %197 = load <4 x i16>, ptr addrspace(3) %52, align 8
  %198 = load <4 x i16>, ptr addrspace(3) %54, align 8
  tail call void @llvm.amdgcn.s.setprio(i16 1)
  %199 = shl i32 %24, 1
  %200 = add i32 %199, 192
  %201 = select i1 %20, i32 %200, i32 -2147483648
  %202 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %25, i32 %201, i32 0, i32 0)
  tail call void @llvm.amdgcn.sched.barrier(i32 0)
  %203 = load <1 x i16>, ptr addrspace(3) %127, align 2
  %204 = load <1 x i16>, ptr addrspace(3) %142, align 2
  %205 = load <1 x i16>, ptr addrspace(3) %141, align 2
  %206 = shufflevector <1 x i16> %205, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %207 = load <1 x i16>, ptr addrspace(3) %140, align 2
  %208 = shufflevector <1 x i16> %207, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %209 = load <1 x i16>, ptr addrspace(3) %139, align 2
  %210 = load <1 x i16>, ptr addrspace(3) %138, align 2
  %211 = load <1 x i16>, ptr addrspace(3) %137, align 2
  %212 = shufflevector <1 x i16> %211, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %213 = load <1 x i16>, ptr addrspace(3) %136, align 2
  %214 = shufflevector <1 x i16> %213, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %215 = load <1 x i16>, ptr addrspace(3) %135, align 2
  %216 = load <1 x i16>, ptr addrspace(3) %134, align 2
  %217 = load <1 x i16>, ptr addrspace(3) %133, align 2
  %218 = shufflevector <1 x i16> %217, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %219 = load <1 x i16>, ptr addrspace(3) %132, align 2
  %220 = shufflevector <1 x i16> %219, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %221 = load <1 x i16>, ptr addrspace(3) %131, align 2
  %222 = load <1 x i16>, ptr addrspace(3) %130, align 2
  %223 = load <1 x i16>, ptr addrspace(3) %129, align 2
  %224 = shufflevector <1 x i16> %223, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %225 = load <1 x i16>, ptr addrspace(3) %128, align 2
  %226 = shufflevector <1 x i16> %225, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  tail call void @llvm.amdgcn.s.setprio(i16 0)
  %227 = shl nsw i32 %31, 1
  %228 = add nsw i32 %227, 21504
  %229 = select i1 %21, i32 %228, i32 -2147483648
  %230 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %32, i32 %229, i32 0, i32 0)
  tail call void @llvm.amdgcn.sched.barrier(i32 1)
  %231 = shufflevector <1 x i16> %203, <1 x i16> %204, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %232 = shufflevector <4 x i16> %231, <4 x i16> %206, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %233 = shufflevector <4 x i16> %232, <4 x i16> %208, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %234 = shufflevector <1 x i16> %209, <1 x i16> %210, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %235 = shufflevector <4 x i16> %234, <4 x i16> %212, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %236 = shufflevector <4 x i16> %235, <4 x i16> %214, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %237 = shufflevector <1 x i16> %215, <1 x i16> %216, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %238 = shufflevector <4 x i16> %237, <4 x i16> %218, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %239 = shufflevector <4 x i16> %238, <4 x i16> %220, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %240 = shufflevector <1 x i16> %221, <1 x i16> %222, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %241 = shufflevector <4 x i16> %240, <4 x i16> %224, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %242 = shufflevector <4 x i16> %241, <4 x i16> %226, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %243 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %233, <4 x i16> %195, <16 x float> %194, i32 0, i32 0, i32 0)
  tail call void @llvm.amdgcn.s.setprio(i16 1)
  %244 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %236, <4 x i16> %196, <16 x float> %243, i32 0, i32 0, i32 0)
  %245 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %239, <4 x i16> %197, <16 x float> %244, i32 0, i32 0, i32 0)
  %246 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %242, <4 x i16> %198, <16 x float> %245, i32 0, i32 0, i32 0)
  tail call void @llvm.amdgcn.s.setprio(i16 0)
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  store <2 x i32> %202, ptr addrspace(3) %41, align 8
  store <2 x i32> %230, ptr addrspace(3) %42, align 8
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  %247 = load <4 x i16>, ptr addrspace(3) %48, align 8
  %248 = load <4 x i16>, ptr addrspace(3) %50, align 8
  %249 = load <4 x i16>, ptr addrspace(3) %52, align 8
  %250 = load <4 x i16>, ptr addrspace(3) %54, align 8
  tail call void @llvm.amdgcn.s.setprio(i16 1)
  %251 = shl i32 %24, 1
  %252 = add i32 %251, 256
  %253 = select i1 %20, i32 %252, i32 -2147483648
  %254 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %25, i32 %253, i32 0, i32 0)
  tail call void @llvm.amdgcn.sched.barrier(i32 0)
  %255 = load <1 x i16>, ptr addrspace(3) %127, align 2
  %256 = load <1 x i16>, ptr addrspace(3) %142, align 2
  %257 = load <1 x i16>, ptr addrspace(3) %141, align 2
  %258 = shufflevector <1 x i16> %257, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %259 = load <1 x i16>, ptr addrspace(3) %140, align 2
  %260 = shufflevector <1 x i16> %259, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %261 = load <1 x i16>, ptr addrspace(3) %139, align 2
  %262 = load <1 x i16>, ptr addrspace(3) %138, align 2
  %263 = load <1 x i16>, ptr addrspace(3) %137, align 2
  %264 = shufflevector <1 x i16> %263, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %265 = load <1 x i16>, ptr addrspace(3) %136, align 2
  %266 = shufflevector <1 x i16> %265, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %267 = load <1 x i16>, ptr addrspace(3) %135, align 2
  %268 = load <1 x i16>, ptr addrspace(3) %134, align 2
  %269 = load <1 x i16>, ptr addrspace(3) %133, align 2
  %270 = shufflevector <1 x i16> %269, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %271 = load <1 x i16>, ptr addrspace(3) %132, align 2
  %272 = shufflevector <1 x i16> %271, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %273 = load <1 x i16>, ptr addrspace(3) %131, align 2
  %274 = load <1 x i16>, ptr addrspace(3) %130, align 2
  %275 = load <1 x i16>, ptr addrspace(3) %129, align 2
  %276 = shufflevector <1 x i16> %275, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %277 = load <1 x i16>, ptr addrspace(3) %128, align 2
  %278 = shufflevector <1 x i16> %277, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  tail call void @llvm.amdgcn.s.setprio(i16 0)
  %279 = shl nsw i32 %31, 1
  %280 = add nsw i32 %279, 28672
  %281 = select i1 %21, i32 %280, i32 -2147483648
  %282 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %32, i32 %281, i32 0, i32 0)
  tail call void @llvm.amdgcn.sched.barrier(i32 1)
  %283 = shufflevector <1 x i16> %255, <1 x i16> %256, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %284 = shufflevector <4 x i16> %283, <4 x i16> %258, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %285 = shufflevector <4 x i16> %284, <4 x i16> %260, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %286 = shufflevector <1 x i16> %261, <1 x i16> %262, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %287 = shufflevector <4 x i16> %286, <4 x i16> %264, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %288 = shufflevector <4 x i16> %287, <4 x i16> %266, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %289 = shufflevector <1 x i16> %267, <1 x i16> %268, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %290 = shufflevector <4 x i16> %289, <4 x i16> %270, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %291 = shufflevector <4 x i16> %290, <4 x i16> %272, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %292 = shufflevector <1 x i16> %273, <1 x i16> %274, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %293 = shufflevector <4 x i16> %292, <4 x i16> %276, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %294 = shufflevector <4 x i16> %293, <4 x i16> %278, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %295 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %285, <4 x i16> %247, <16 x float> %246, i32 0, i32 0, i32 0)
  tail call void @llvm.amdgcn.s.setprio(i16 1)
  %296 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %288, <4 x i16> %248, <16 x float> %295, i32 0, i32 0, i32 0)
  %297 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %291, <4 x i16> %249, <16 x float> %296, i32 0, i32 0, i32 0)
  %298 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %294, <4 x i16> %250, <16 x float> %297, i32 0, i32 0, i32 0)
  tail call void @llvm.amdgcn.s.setprio(i16 0)
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  store <2 x i32> %254, ptr addrspace(3) %41, align 8
  store <2 x i32> %282, ptr addrspace(3) %42, align 8
  %299 = or disjoint i32 %14, 160
  %300 = or disjoint i32 %11, 160
  %301 = icmp samesign ult i32 %299, 176
  %302 = and i1 %20, %301
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  %303 = load <4 x i16>, ptr addrspace(3) %48, align 8
  %304 = load <4 x i16>, ptr addrspace(3) %50, align 8
  %305 = load <4 x i16>, ptr addrspace(3) %52, align 8
  %306 = load <4 x i16>, ptr addrspace(3) %54, align 8
  tail call void @llvm.amdgcn.s.setprio(i16 1)
  %307 = shl i32 %24, 1
  %308 = add i32 %307, 320
  %309 = select i1 %302, i32 %308, i32 -2147483648
  %310 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %25, i32 %309, i32 0, i32 0)
  tail call void @llvm.amdgcn.sched.barrier(i32 0)
  %311 = load <1 x i16>, ptr addrspace(3) %127, align 2
  %312 = load <1 x i16>, ptr addrspace(3) %142, align 2
  %313 = load <1 x i16>, ptr addrspace(3) %141, align 2
  %314 = shufflevector <1 x i16> %313, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %315 = load <1 x i16>, ptr addrspace(3) %140, align 2
  %316 = shufflevector <1 x i16> %315, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %317 = load <1 x i16>, ptr addrspace(3) %139, align 2
  %318 = load <1 x i16>, ptr addrspace(3) %138, align 2
  %319 = load <1 x i16>, ptr addrspace(3) %137, align 2
  %320 = shufflevector <1 x i16> %319, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %321 = load <1 x i16>, ptr addrspace(3) %136, align 2
  %322 = shufflevector <1 x i16> %321, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %323 = load <1 x i16>, ptr addrspace(3) %135, align 2
  %324 = load <1 x i16>, ptr addrspace(3) %134, align 2
  %325 = load <1 x i16>, ptr addrspace(3) %133, align 2
  %326 = shufflevector <1 x i16> %325, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %327 = load <1 x i16>, ptr addrspace(3) %132, align 2
  %328 = shufflevector <1 x i16> %327, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %329 = load <1 x i16>, ptr addrspace(3) %131, align 2
  %330 = load <1 x i16>, ptr addrspace(3) %130, align 2
  %331 = load <1 x i16>, ptr addrspace(3) %129, align 2
  %332 = shufflevector <1 x i16> %331, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %333 = load <1 x i16>, ptr addrspace(3) %128, align 2
  %334 = shufflevector <1 x i16> %333, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  tail call void @llvm.amdgcn.s.setprio(i16 0)
  %335 = icmp samesign ult i32 %300, 176
  %336 = and i1 %21, %335
  %337 = shl nsw i32 %31, 1
  %338 = add nsw i32 %337, 35840
  %339 = select i1 %336, i32 %338, i32 -2147483648
  %340 = tail call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %32, i32 %339, i32 0, i32 0)
  tail call void @llvm.amdgcn.sched.barrier(i32 1)
  %341 = shufflevector <1 x i16> %311, <1 x i16> %312, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %342 = shufflevector <4 x i16> %341, <4 x i16> %314, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %343 = shufflevector <4 x i16> %342, <4 x i16> %316, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %344 = shufflevector <1 x i16> %317, <1 x i16> %318, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %345 = shufflevector <4 x i16> %344, <4 x i16> %320, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %346 = shufflevector <4 x i16> %345, <4 x i16> %322, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %347 = shufflevector <1 x i16> %323, <1 x i16> %324, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %348 = shufflevector <4 x i16> %347, <4 x i16> %326, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %349 = shufflevector <4 x i16> %348, <4 x i16> %328, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %350 = shufflevector <1 x i16> %329, <1 x i16> %330, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %351 = shufflevector <4 x i16> %350, <4 x i16> %332, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %352 = shufflevector <4 x i16> %351, <4 x i16> %334, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %353 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %343, <4 x i16> %303, <16 x float> %298, i32 0, i32 0, i32 0)
  tail call void @llvm.amdgcn.s.setprio(i16 1)
  %354 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %346, <4 x i16> %304, <16 x float> %353, i32 0, i32 0, i32 0)
  %355 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %349, <4 x i16> %305, <16 x float> %354, i32 0, i32 0, i32 0)
  %356 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %352, <4 x i16> %306, <16 x float> %355, i32 0, i32 0, i32 0)
  tail call void @llvm.amdgcn.s.setprio(i16 0)
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  store <2 x i32> %310, ptr addrspace(3) %41, align 8
  store <2 x i32> %340, ptr addrspace(3) %42, align 8
  %357 = lshr exact i32 %12, 3
  %358 = or disjoint i32 %357, 16
  %359 = or disjoint i32 %358, %17
  %360 = or disjoint i32 %7, %9
  %361 = or disjoint i32 %357, 8
  %362 = and i32 %8, 255
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  %363 = load <4 x i16>, ptr addrspace(3) %48, align 8
  %364 = load <4 x i16>, ptr addrspace(3) %50, align 8
  %365 = load <4 x i16>, ptr addrspace(3) %52, align 8
  %366 = load <4 x i16>, ptr addrspace(3) %54, align 8
  %367 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %56
  %368 = getelementptr inbounds nuw i8, ptr addrspace(3) %367, i32 %55
  %369 = load <1 x i16>, ptr addrspace(3) %368, align 2
  %370 = getelementptr inbounds nuw i8, ptr addrspace(3) %368, i32 64
  %371 = load <1 x i16>, ptr addrspace(3) %370, align 2
  %372 = getelementptr inbounds nuw i8, ptr addrspace(3) %368, i32 128
  %373 = load <1 x i16>, ptr addrspace(3) %372, align 2
  %374 = shufflevector <1 x i16> %373, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %375 = getelementptr inbounds nuw i8, ptr addrspace(3) %368, i32 192
  %376 = load <1 x i16>, ptr addrspace(3) %375, align 2
  %377 = shufflevector <1 x i16> %376, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %378 = getelementptr inbounds nuw i8, ptr addrspace(3) %368, i32 512
  %379 = load <1 x i16>, ptr addrspace(3) %378, align 2
  %380 = getelementptr inbounds nuw i8, ptr addrspace(3) %368, i32 576
  %381 = load <1 x i16>, ptr addrspace(3) %380, align 2
  %382 = getelementptr inbounds nuw i8, ptr addrspace(3) %368, i32 640
  %383 = load <1 x i16>, ptr addrspace(3) %382, align 2
  %384 = shufflevector <1 x i16> %383, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %385 = getelementptr inbounds nuw i8, ptr addrspace(3) %368, i32 704
  %386 = load <1 x i16>, ptr addrspace(3) %385, align 2
  %387 = shufflevector <1 x i16> %386, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %388 = getelementptr inbounds nuw i8, ptr addrspace(3) %368, i32 1024
  %389 = load <1 x i16>, ptr addrspace(3) %388, align 2
  %390 = getelementptr inbounds nuw i8, ptr addrspace(3) %368, i32 1088
  %391 = load <1 x i16>, ptr addrspace(3) %390, align 2
  %392 = getelementptr inbounds nuw i8, ptr addrspace(3) %368, i32 1152
  %393 = load <1 x i16>, ptr addrspace(3) %392, align 2
  %394 = shufflevector <1 x i16> %393, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %395 = getelementptr inbounds nuw i8, ptr addrspace(3) %368, i32 1216
  %396 = load <1 x i16>, ptr addrspace(3) %395, align 2
  %397 = shufflevector <1 x i16> %396, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %398 = getelementptr inbounds nuw i8, ptr addrspace(3) %368, i32 1536
  %399 = load <1 x i16>, ptr addrspace(3) %398, align 2
  %400 = getelementptr inbounds nuw i8, ptr addrspace(3) %368, i32 1600
  %401 = load <1 x i16>, ptr addrspace(3) %400, align 2
  %402 = getelementptr inbounds nuw i8, ptr addrspace(3) %368, i32 1664
  %403 = load <1 x i16>, ptr addrspace(3) %402, align 2
  %404 = shufflevector <1 x i16> %403, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %405 = getelementptr inbounds nuw i8, ptr addrspace(3) %368, i32 1728
  %406 = load <1 x i16>, ptr addrspace(3) %405, align 2
  %407 = shufflevector <1 x i16> %406, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %408 = shufflevector <1 x i16> %369, <1 x i16> %371, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %409 = shufflevector <4 x i16> %408, <4 x i16> %374, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %410 = shufflevector <4 x i16> %409, <4 x i16> %377, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %411 = shufflevector <1 x i16> %379, <1 x i16> %381, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %412 = shufflevector <4 x i16> %411, <4 x i16> %384, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %413 = shufflevector <4 x i16> %412, <4 x i16> %387, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %414 = shufflevector <1 x i16> %389, <1 x i16> %391, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %415 = shufflevector <4 x i16> %414, <4 x i16> %394, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %416 = shufflevector <4 x i16> %415, <4 x i16> %397, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %417 = shufflevector <1 x i16> %399, <1 x i16> %401, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %418 = shufflevector <4 x i16> %417, <4 x i16> %404, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %419 = shufflevector <4 x i16> %418, <4 x i16> %407, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %420 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %410, <4 x i16> %363, <16 x float> %356, i32 0, i32 0, i32 0)
  %421 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %413, <4 x i16> %364, <16 x float> %420, i32 0, i32 0, i32 0)
  %422 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %416, <4 x i16> %365, <16 x float> %421, i32 0, i32 0, i32 0)
  %423 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %419, <4 x i16> %366, <16 x float> %422, i32 0, i32 0, i32 0)
  %424 = extractelement <16 x float> %423, i64 0
  %425 = extractelement <16 x float> %423, i64 1
  %426 = extractelement <16 x float> %423, i64 2
  %427 = extractelement <16 x float> %423, i64 3
  %428 = extractelement <16 x float> %423, i64 4
  %429 = extractelement <16 x float> %423, i64 5
  %430 = extractelement <16 x float> %423, i64 6
  %431 = extractelement <16 x float> %423, i64 7
  %432 = extractelement <16 x float> %423, i64 8
  %433 = extractelement <16 x float> %423, i64 9
  %434 = extractelement <16 x float> %423, i64 10
  %435 = extractelement <16 x float> %423, i64 11
  %436 = extractelement <16 x float> %423, i64 12
  %437 = extractelement <16 x float> %423, i64 13
  %438 = extractelement <16 x float> %423, i64 14
  %439 = extractelement <16 x float> %423, i64 15
  %440 = fadd float %424, %425
  %441 = fadd float %426, %440
  %442 = fadd float %427, %441
  %443 = fadd float %428, %442
  %444 = fadd float %429, %443
  %445 = fadd float %430, %444
  %446 = fadd float %431, %445
  %447 = fadd float %432, %446
  %448 = fadd float %433, %447
  %449 = fadd float %434, %448
  %450 = fadd float %435, %449
  %451 = fadd float %436, %450
  %452 = fadd float %437, %451
  %453 = fadd float %438, %452
  %454 = fadd float %439, %453
  %455 = bitcast float %454 to i32
  %456 = shl nuw nsw i32 %362, 2
  %457 = xor i32 %456, 128
  %458 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %457, i32 %455)
  %459 = bitcast i32 %458 to float
  %460 = fadd float %454, %459
  %461 = bitcast float %460 to i32
  %462 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %461, i32 16415)
  %463 = bitcast float %424 to i32
  %464 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %463, i32 16415)
  %465 = bitcast float %425 to i32
  %466 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %465, i32 16415)
  %467 = insertelement <2 x i32> poison, i32 %464, i64 0
  %468 = insertelement <2 x i32> %467, i32 %466, i64 1
  %469 = bitcast <2 x i32> %468 to <2 x float>
  %470 = shufflevector <16 x float> %423, <16 x float> poison, <2 x i32> <i32 0, i32 1>
  %471 = fadd <2 x float> %470, %469
  %bc = bitcast <2 x float> %471 to <2 x i32>
  %472 = extractelement <2 x i32> %bc, i64 0
  %473 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %472, i32 %472, i32 280, i32 15, i32 12, i1 false)
  %474 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %473, i32 %472, i32 264, i32 15, i32 3, i1 false)
  %bc59 = bitcast <2 x float> %471 to <2 x i32>
  %475 = extractelement <2 x i32> %bc59, i64 1
  %476 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %475, i32 %475, i32 280, i32 15, i32 12, i1 false)
  %477 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %476, i32 %475, i32 264, i32 15, i32 3, i1 false)
  %478 = insertelement <2 x i32> poison, i32 %474, i64 0
  %479 = insertelement <2 x i32> %478, i32 %477, i64 1
  %480 = bitcast <2 x i32> %479 to <2 x float>
  %481 = fadd <2 x float> %471, %480
  %bc60 = bitcast <2 x float> %481 to <2 x i32>
  %482 = extractelement <2 x i32> %bc60, i64 0
  %483 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %482, i32 %482, i32 276, i32 15, i32 10, i1 false)
  %484 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %483, i32 %482, i32 260, i32 15, i32 5, i1 false)
  %bc61 = bitcast <2 x float> %481 to <2 x i32>
  %485 = extractelement <2 x i32> %bc61, i64 1
  %486 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %485, i32 %485, i32 276, i32 15, i32 10, i1 false)
  %487 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %486, i32 %485, i32 260, i32 15, i32 5, i1 false)
  %488 = insertelement <2 x i32> poison, i32 %484, i64 0
  %489 = insertelement <2 x i32> %488, i32 %487, i64 1
  %490 = bitcast <2 x i32> %489 to <2 x float>
  %491 = fadd <2 x float> %481, %490
  %bc62 = bitcast <2 x float> %491 to <2 x i32>
  %492 = extractelement <2 x i32> %bc62, i64 0
  %493 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %492, i32 %492, i32 78, i32 15, i32 15, i1 false)
  %bc63 = bitcast <2 x float> %491 to <2 x i32>
  %494 = extractelement <2 x i32> %bc63, i64 1
  %495 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %494, i32 %494, i32 78, i32 15, i32 15, i1 false)
  %496 = insertelement <2 x i32> poison, i32 %493, i64 0
  %497 = insertelement <2 x i32> %496, i32 %495, i64 1
  %498 = bitcast <2 x i32> %497 to <2 x float>
  %499 = fadd <2 x float> %491, %498
  %bc64 = bitcast <2 x float> %499 to <2 x i32>
  %500 = extractelement <2 x i32> %bc64, i64 0
  %501 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %500, i32 %500, i32 177, i32 15, i32 15, i1 false)
  %bc65 = bitcast <2 x float> %499 to <2 x i32>
  %502 = extractelement <2 x i32> %bc65, i64 1
  %503 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %502, i32 %502, i32 177, i32 15, i32 15, i1 false)
  %504 = insertelement <2 x i32> poison, i32 %501, i64 0
  %505 = insertelement <2 x i32> %504, i32 %503, i64 1
  %506 = bitcast float %426 to i32
  %507 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %506, i32 16415)
  %508 = bitcast float %427 to i32
  %509 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %508, i32 16415)
  %510 = insertelement <2 x i32> poison, i32 %507, i64 0
  %511 = insertelement <2 x i32> %510, i32 %509, i64 1
  %512 = bitcast <2 x i32> %511 to <2 x float>
  %513 = shufflevector <16 x float> %423, <16 x float> poison, <2 x i32> <i32 2, i32 3>
  %514 = fadd <2 x float> %513, %512
  %bc66 = bitcast <2 x float> %514 to <2 x i32>
  %515 = extractelement <2 x i32> %bc66, i64 0
  %516 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %515, i32 %515, i32 280, i32 15, i32 12, i1 false)
  %517 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %516, i32 %515, i32 264, i32 15, i32 3, i1 false)
  %bc67 = bitcast <2 x float> %514 to <2 x i32>
  %518 = extractelement <2 x i32> %bc67, i64 1
  %519 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %518, i32 %518, i32 280, i32 15, i32 12, i1 false)
  %520 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %519, i32 %518, i32 264, i32 15, i32 3, i1 false)
  %521 = insertelement <2 x i32> poison, i32 %517, i64 0
  %522 = insertelement <2 x i32> %521, i32 %520, i64 1
  %523 = bitcast <2 x i32> %522 to <2 x float>
  %524 = fadd <2 x float> %514, %523
  %bc68 = bitcast <2 x float> %524 to <2 x i32>
  %525 = extractelement <2 x i32> %bc68, i64 0
  %526 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %525, i32 %525, i32 276, i32 15, i32 10, i1 false)
  %527 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %526, i32 %525, i32 260, i32 15, i32 5, i1 false)
  %bc69 = bitcast <2 x float> %524 to <2 x i32>
  %528 = extractelement <2 x i32> %bc69, i64 1
  %529 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %528, i32 %528, i32 276, i32 15, i32 10, i1 false)
  %530 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %529, i32 %528, i32 260, i32 15, i32 5, i1 false)
  %531 = insertelement <2 x i32> poison, i32 %527, i64 0
  %532 = insertelement <2 x i32> %531, i32 %530, i64 1
  %533 = bitcast <2 x i32> %532 to <2 x float>
  %534 = fadd <2 x float> %524, %533
  %bc70 = bitcast <2 x float> %534 to <2 x i32>
  %535 = extractelement <2 x i32> %bc70, i64 0
  %536 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %535, i32 %535, i32 78, i32 15, i32 15, i1 false)
  %bc71 = bitcast <2 x float> %534 to <2 x i32>
  %537 = extractelement <2 x i32> %bc71, i64 1
  %538 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %537, i32 %537, i32 78, i32 15, i32 15, i1 false)
  %539 = insertelement <2 x i32> poison, i32 %536, i64 0
  %540 = insertelement <2 x i32> %539, i32 %538, i64 1
  %541 = bitcast <2 x i32> %540 to <2 x float>
  %542 = fadd <2 x float> %534, %541
  %bc72 = bitcast <2 x float> %542 to <2 x i32>
  %543 = extractelement <2 x i32> %bc72, i64 0
  %544 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %543, i32 %543, i32 177, i32 15, i32 15, i1 false)
  %bc73 = bitcast <2 x float> %542 to <2 x i32>
  %545 = extractelement <2 x i32> %bc73, i64 1
  %546 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %545, i32 %545, i32 177, i32 15, i32 15, i1 false)
  %547 = insertelement <2 x i32> poison, i32 %544, i64 0
  %548 = insertelement <2 x i32> %547, i32 %546, i64 1
  %549 = bitcast float %428 to i32
  %550 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %549, i32 16415)
  %551 = bitcast float %429 to i32
  %552 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %551, i32 16415)
  %553 = insertelement <2 x i32> poison, i32 %550, i64 0
  %554 = insertelement <2 x i32> %553, i32 %552, i64 1
  %555 = bitcast <2 x i32> %554 to <2 x float>
  %556 = shufflevector <16 x float> %423, <16 x float> poison, <2 x i32> <i32 4, i32 5>
  %557 = fadd <2 x float> %556, %555
  %bc74 = bitcast <2 x float> %557 to <2 x i32>
  %558 = extractelement <2 x i32> %bc74, i64 0
  %559 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %558, i32 %558, i32 280, i32 15, i32 12, i1 false)
  %560 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %559, i32 %558, i32 264, i32 15, i32 3, i1 false)
  %bc75 = bitcast <2 x float> %557 to <2 x i32>
  %561 = extractelement <2 x i32> %bc75, i64 1
  %562 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %561, i32 %561, i32 280, i32 15, i32 12, i1 false)
  %563 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %562, i32 %561, i32 264, i32 15, i32 3, i1 false)
  %564 = insertelement <2 x i32> poison, i32 %560, i64 0
  %565 = insertelement <2 x i32> %564, i32 %563, i64 1
  %566 = bitcast <2 x i32> %565 to <2 x float>
  %567 = fadd <2 x float> %557, %566
  %bc76 = bitcast <2 x float> %567 to <2 x i32>
  %568 = extractelement <2 x i32> %bc76, i64 0
  %569 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %568, i32 %568, i32 276, i32 15, i32 10, i1 false)
  %570 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %569, i32 %568, i32 260, i32 15, i32 5, i1 false)
  %bc77 = bitcast <2 x float> %567 to <2 x i32>
  %571 = extractelement <2 x i32> %bc77, i64 1
  %572 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %571, i32 %571, i32 276, i32 15, i32 10, i1 false)
  %573 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %572, i32 %571, i32 260, i32 15, i32 5, i1 false)
  %574 = insertelement <2 x i32> poison, i32 %570, i64 0
  %575 = insertelement <2 x i32> %574, i32 %573, i64 1
  %576 = bitcast <2 x i32> %575 to <2 x float>
  %577 = fadd <2 x float> %567, %576
  %bc78 = bitcast <2 x float> %577 to <2 x i32>
  %578 = extractelement <2 x i32> %bc78, i64 0
  %579 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %578, i32 %578, i32 78, i32 15, i32 15, i1 false)
  %bc79 = bitcast <2 x float> %577 to <2 x i32>
  %580 = extractelement <2 x i32> %bc79, i64 1
  %581 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %580, i32 %580, i32 78, i32 15, i32 15, i1 false)
  %582 = insertelement <2 x i32> poison, i32 %579, i64 0
  %583 = insertelement <2 x i32> %582, i32 %581, i64 1
  %584 = bitcast <2 x i32> %583 to <2 x float>
  %585 = fadd <2 x float> %577, %584
  %bc80 = bitcast <2 x float> %585 to <2 x i32>
  %586 = extractelement <2 x i32> %bc80, i64 0
  %587 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %586, i32 %586, i32 177, i32 15, i32 15, i1 false)
  %bc81 = bitcast <2 x float> %585 to <2 x i32>
  %588 = extractelement <2 x i32> %bc81, i64 1
  %589 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %588, i32 %588, i32 177, i32 15, i32 15, i1 false)
  %590 = insertelement <2 x i32> poison, i32 %587, i64 0
  %591 = insertelement <2 x i32> %590, i32 %589, i64 1
  %592 = bitcast float %430 to i32
  %593 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %592, i32 16415)
  %594 = bitcast float %431 to i32
  %595 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %594, i32 16415)
  %596 = insertelement <2 x i32> poison, i32 %593, i64 0
  %597 = insertelement <2 x i32> %596, i32 %595, i64 1
  %598 = bitcast <2 x i32> %597 to <2 x float>
  %599 = shufflevector <16 x float> %423, <16 x float> poison, <2 x i32> <i32 6, i32 7>
  %600 = fadd <2 x float> %599, %598
  %bc82 = bitcast <2 x float> %600 to <2 x i32>
  %601 = extractelement <2 x i32> %bc82, i64 0
  %602 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %601, i32 %601, i32 280, i32 15, i32 12, i1 false)
  %603 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %602, i32 %601, i32 264, i32 15, i32 3, i1 false)
  %bc83 = bitcast <2 x float> %600 to <2 x i32>
  %604 = extractelement <2 x i32> %bc83, i64 1
  %605 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %604, i32 %604, i32 280, i32 15, i32 12, i1 false)
  %606 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %605, i32 %604, i32 264, i32 15, i32 3, i1 false)
  %607 = insertelement <2 x i32> poison, i32 %603, i64 0
  %608 = insertelement <2 x i32> %607, i32 %606, i64 1
  %609 = bitcast <2 x i32> %608 to <2 x float>
  %610 = fadd <2 x float> %600, %609
  %bc84 = bitcast <2 x float> %610 to <2 x i32>
  %611 = extractelement <2 x i32> %bc84, i64 0
  %612 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %611, i32 %611, i32 276, i32 15, i32 10, i1 false)
  %613 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %612, i32 %611, i32 260, i32 15, i32 5, i1 false)
  %bc85 = bitcast <2 x float> %610 to <2 x i32>
  %614 = extractelement <2 x i32> %bc85, i64 1
  %615 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %614, i32 %614, i32 276, i32 15, i32 10, i1 false)
  %616 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %615, i32 %614, i32 260, i32 15, i32 5, i1 false)
  %617 = insertelement <2 x i32> poison, i32 %613, i64 0
  %618 = insertelement <2 x i32> %617, i32 %616, i64 1
  %619 = bitcast <2 x i32> %618 to <2 x float>
  %620 = fadd <2 x float> %610, %619
  %bc86 = bitcast <2 x float> %620 to <2 x i32>
  %621 = extractelement <2 x i32> %bc86, i64 0
  %622 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %621, i32 %621, i32 78, i32 15, i32 15, i1 false)
  %bc87 = bitcast <2 x float> %620 to <2 x i32>
  %623 = extractelement <2 x i32> %bc87, i64 1
  %624 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %623, i32 %623, i32 78, i32 15, i32 15, i1 false)
  %625 = insertelement <2 x i32> poison, i32 %622, i64 0
  %626 = insertelement <2 x i32> %625, i32 %624, i64 1
  %627 = bitcast <2 x i32> %626 to <2 x float>
  %628 = fadd <2 x float> %620, %627
  %bc88 = bitcast <2 x float> %628 to <2 x i32>
  %629 = extractelement <2 x i32> %bc88, i64 0
  %630 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %629, i32 %629, i32 177, i32 15, i32 15, i1 false)
  %bc89 = bitcast <2 x float> %628 to <2 x i32>
  %631 = extractelement <2 x i32> %bc89, i64 1
  %632 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %631, i32 %631, i32 177, i32 15, i32 15, i1 false)
  %633 = insertelement <2 x i32> poison, i32 %630, i64 0
  %634 = insertelement <2 x i32> %633, i32 %632, i64 1
  %635 = bitcast float %432 to i32
  %636 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %635, i32 16415)
  %637 = bitcast float %433 to i32
  %638 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %637, i32 16415)
  %639 = insertelement <2 x i32> poison, i32 %636, i64 0
  %640 = insertelement <2 x i32> %639, i32 %638, i64 1
  %641 = bitcast <2 x i32> %640 to <2 x float>
  %642 = shufflevector <16 x float> %423, <16 x float> poison, <2 x i32> <i32 8, i32 9>
  %643 = fadd <2 x float> %642, %641
  %bc90 = bitcast <2 x float> %643 to <2 x i32>
  %644 = extractelement <2 x i32> %bc90, i64 0
  %645 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %644, i32 %644, i32 280, i32 15, i32 12, i1 false)
  %646 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %645, i32 %644, i32 264, i32 15, i32 3, i1 false)
  %bc91 = bitcast <2 x float> %643 to <2 x i32>
  %647 = extractelement <2 x i32> %bc91, i64 1
  %648 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %647, i32 %647, i32 280, i32 15, i32 12, i1 false)
  %649 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %648, i32 %647, i32 264, i32 15, i32 3, i1 false)
  %650 = insertelement <2 x i32> poison, i32 %646, i64 0
  %651 = insertelement <2 x i32> %650, i32 %649, i64 1
  %652 = bitcast <2 x i32> %651 to <2 x float>
  %653 = fadd <2 x float> %643, %652
  %bc92 = bitcast <2 x float> %653 to <2 x i32>
  %654 = extractelement <2 x i32> %bc92, i64 0
  %655 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %654, i32 %654, i32 276, i32 15, i32 10, i1 false)
  %656 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %655, i32 %654, i32 260, i32 15, i32 5, i1 false)
  %bc93 = bitcast <2 x float> %653 to <2 x i32>
  %657 = extractelement <2 x i32> %bc93, i64 1
  %658 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %657, i32 %657, i32 276, i32 15, i32 10, i1 false)
  %659 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %658, i32 %657, i32 260, i32 15, i32 5, i1 false)
  %660 = insertelement <2 x i32> poison, i32 %656, i64 0
  %661 = insertelement <2 x i32> %660, i32 %659, i64 1
  %662 = bitcast <2 x i32> %661 to <2 x float>
  %663 = fadd <2 x float> %653, %662
  %bc94 = bitcast <2 x float> %663 to <2 x i32>
  %664 = extractelement <2 x i32> %bc94, i64 0
  %665 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %664, i32 %664, i32 78, i32 15, i32 15, i1 false)
  %bc95 = bitcast <2 x float> %663 to <2 x i32>
  %666 = extractelement <2 x i32> %bc95, i64 1
  %667 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %666, i32 %666, i32 78, i32 15, i32 15, i1 false)
  %668 = insertelement <2 x i32> poison, i32 %665, i64 0
  %669 = insertelement <2 x i32> %668, i32 %667, i64 1
  %670 = bitcast <2 x i32> %669 to <2 x float>
  %671 = fadd <2 x float> %663, %670
  %bc96 = bitcast <2 x float> %671 to <2 x i32>
  %672 = extractelement <2 x i32> %bc96, i64 0
  %673 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %672, i32 %672, i32 177, i32 15, i32 15, i1 false)
  %bc97 = bitcast <2 x float> %671 to <2 x i32>
  %674 = extractelement <2 x i32> %bc97, i64 1
  %675 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %674, i32 %674, i32 177, i32 15, i32 15, i1 false)
  %676 = insertelement <2 x i32> poison, i32 %673, i64 0
  %677 = insertelement <2 x i32> %676, i32 %675, i64 1
  %678 = bitcast float %434 to i32
  %679 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %678, i32 16415)
  %680 = bitcast float %435 to i32
  %681 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %680, i32 16415)
  %682 = insertelement <2 x i32> poison, i32 %679, i64 0
  %683 = insertelement <2 x i32> %682, i32 %681, i64 1
  %684 = bitcast <2 x i32> %683 to <2 x float>
  %685 = shufflevector <16 x float> %423, <16 x float> poison, <2 x i32> <i32 10, i32 11>
  %686 = fadd <2 x float> %685, %684
  %bc98 = bitcast <2 x float> %686 to <2 x i32>
  %687 = extractelement <2 x i32> %bc98, i64 0
  %688 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %687, i32 %687, i32 280, i32 15, i32 12, i1 false)
  %689 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %688, i32 %687, i32 264, i32 15, i32 3, i1 false)
  %bc99 = bitcast <2 x float> %686 to <2 x i32>
  %690 = extractelement <2 x i32> %bc99, i64 1
  %691 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %690, i32 %690, i32 280, i32 15, i32 12, i1 false)
  %692 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %691, i32 %690, i32 264, i32 15, i32 3, i1 false)
  %693 = insertelement <2 x i32> poison, i32 %689, i64 0
  %694 = insertelement <2 x i32> %693, i32 %692, i64 1
  %695 = bitcast <2 x i32> %694 to <2 x float>
  %696 = fadd <2 x float> %686, %695
  %bc100 = bitcast <2 x float> %696 to <2 x i32>
  %697 = extractelement <2 x i32> %bc100, i64 0
  %698 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %697, i32 %697, i32 276, i32 15, i32 10, i1 false)
  %699 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %698, i32 %697, i32 260, i32 15, i32 5, i1 false)
  %bc101 = bitcast <2 x float> %696 to <2 x i32>
  %700 = extractelement <2 x i32> %bc101, i64 1
  %701 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %700, i32 %700, i32 276, i32 15, i32 10, i1 false)
  %702 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %701, i32 %700, i32 260, i32 15, i32 5, i1 false)
  %703 = insertelement <2 x i32> poison, i32 %699, i64 0
  %704 = insertelement <2 x i32> %703, i32 %702, i64 1
  %705 = bitcast <2 x i32> %704 to <2 x float>
  %706 = fadd <2 x float> %696, %705
  %bc102 = bitcast <2 x float> %706 to <2 x i32>
  %707 = extractelement <2 x i32> %bc102, i64 0
  %708 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %707, i32 %707, i32 78, i32 15, i32 15, i1 false)
  %bc103 = bitcast <2 x float> %706 to <2 x i32>
  %709 = extractelement <2 x i32> %bc103, i64 1
  %710 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %709, i32 %709, i32 78, i32 15, i32 15, i1 false)
  %711 = insertelement <2 x i32> poison, i32 %708, i64 0
  %712 = insertelement <2 x i32> %711, i32 %710, i64 1
  %713 = bitcast <2 x i32> %712 to <2 x float>
  %714 = fadd <2 x float> %706, %713
  %bc104 = bitcast <2 x float> %714 to <2 x i32>
  %715 = extractelement <2 x i32> %bc104, i64 0
  %716 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %715, i32 %715, i32 177, i32 15, i32 15, i1 false)
  %bc105 = bitcast <2 x float> %714 to <2 x i32>
  %717 = extractelement <2 x i32> %bc105, i64 1
  %718 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %717, i32 %717, i32 177, i32 15, i32 15, i1 false)
  %719 = insertelement <2 x i32> poison, i32 %716, i64 0
  %720 = insertelement <2 x i32> %719, i32 %718, i64 1
  %721 = bitcast float %436 to i32
  %722 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %721, i32 16415)
  %723 = bitcast float %437 to i32
  %724 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %723, i32 16415)
  %725 = insertelement <2 x i32> poison, i32 %722, i64 0
  %726 = insertelement <2 x i32> %725, i32 %724, i64 1
  %727 = bitcast <2 x i32> %726 to <2 x float>
  %728 = shufflevector <16 x float> %423, <16 x float> poison, <2 x i32> <i32 12, i32 13>
  %729 = fadd <2 x float> %728, %727
  %bc106 = bitcast <2 x float> %729 to <2 x i32>
  %730 = extractelement <2 x i32> %bc106, i64 0
  %731 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %730, i32 %730, i32 280, i32 15, i32 12, i1 false)
  %732 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %731, i32 %730, i32 264, i32 15, i32 3, i1 false)
  %bc107 = bitcast <2 x float> %729 to <2 x i32>
  %733 = extractelement <2 x i32> %bc107, i64 1
  %734 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %733, i32 %733, i32 280, i32 15, i32 12, i1 false)
  %735 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %734, i32 %733, i32 264, i32 15, i32 3, i1 false)
  %736 = insertelement <2 x i32> poison, i32 %732, i64 0
  %737 = insertelement <2 x i32> %736, i32 %735, i64 1
  %738 = bitcast <2 x i32> %737 to <2 x float>
  %739 = fadd <2 x float> %729, %738
  %bc108 = bitcast <2 x float> %739 to <2 x i32>
  %740 = extractelement <2 x i32> %bc108, i64 0
  %741 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %740, i32 %740, i32 276, i32 15, i32 10, i1 false)
  %742 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %741, i32 %740, i32 260, i32 15, i32 5, i1 false)
  %bc109 = bitcast <2 x float> %739 to <2 x i32>
  %743 = extractelement <2 x i32> %bc109, i64 1
  %744 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %743, i32 %743, i32 276, i32 15, i32 10, i1 false)
  %745 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %744, i32 %743, i32 260, i32 15, i32 5, i1 false)
  %746 = insertelement <2 x i32> poison, i32 %742, i64 0
  %747 = insertelement <2 x i32> %746, i32 %745, i64 1
  %748 = bitcast <2 x i32> %747 to <2 x float>
  %749 = fadd <2 x float> %739, %748
  %bc110 = bitcast <2 x float> %749 to <2 x i32>
  %750 = extractelement <2 x i32> %bc110, i64 0
  %751 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %750, i32 %750, i32 78, i32 15, i32 15, i1 false)
  %bc111 = bitcast <2 x float> %749 to <2 x i32>
  %752 = extractelement <2 x i32> %bc111, i64 1
  %753 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %752, i32 %752, i32 78, i32 15, i32 15, i1 false)
  %754 = insertelement <2 x i32> poison, i32 %751, i64 0
  %755 = insertelement <2 x i32> %754, i32 %753, i64 1
  %756 = bitcast <2 x i32> %755 to <2 x float>
  %757 = fadd <2 x float> %749, %756
  %bc112 = bitcast <2 x float> %757 to <2 x i32>
  %758 = extractelement <2 x i32> %bc112, i64 0
  %759 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %758, i32 %758, i32 177, i32 15, i32 15, i1 false)
  %bc113 = bitcast <2 x float> %757 to <2 x i32>
  %760 = extractelement <2 x i32> %bc113, i64 1
  %761 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %760, i32 %760, i32 177, i32 15, i32 15, i1 false)
  %762 = insertelement <2 x i32> poison, i32 %759, i64 0
  %763 = insertelement <2 x i32> %762, i32 %761, i64 1
  %764 = bitcast float %438 to i32
  %765 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %764, i32 16415)
  %766 = bitcast float %439 to i32
  %767 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %766, i32 16415)
  %768 = insertelement <2 x i32> poison, i32 %765, i64 0
  %769 = insertelement <2 x i32> %768, i32 %767, i64 1
  %770 = bitcast <2 x i32> %769 to <2 x float>
  %771 = shufflevector <16 x float> %423, <16 x float> poison, <2 x i32> <i32 14, i32 15>
  %772 = fadd <2 x float> %771, %770
  %bc114 = bitcast <2 x float> %772 to <2 x i32>
  %773 = extractelement <2 x i32> %bc114, i64 0
  %774 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %773, i32 %773, i32 280, i32 15, i32 12, i1 false)
  %775 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %774, i32 %773, i32 264, i32 15, i32 3, i1 false)
  %bc115 = bitcast <2 x float> %772 to <2 x i32>
  %776 = extractelement <2 x i32> %bc115, i64 1
  %777 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %776, i32 %776, i32 280, i32 15, i32 12, i1 false)
  %778 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %777, i32 %776, i32 264, i32 15, i32 3, i1 false)
  %779 = insertelement <2 x i32> poison, i32 %775, i64 0
  %780 = insertelement <2 x i32> %779, i32 %778, i64 1
  %781 = bitcast <2 x i32> %780 to <2 x float>
  %782 = fadd <2 x float> %772, %781
  %bc116 = bitcast <2 x float> %782 to <2 x i32>
  %783 = extractelement <2 x i32> %bc116, i64 0
  %784 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %783, i32 %783, i32 276, i32 15, i32 10, i1 false)
  %785 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %784, i32 %783, i32 260, i32 15, i32 5, i1 false)
  %bc117 = bitcast <2 x float> %782 to <2 x i32>
  %786 = extractelement <2 x i32> %bc117, i64 1
  %787 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %786, i32 %786, i32 276, i32 15, i32 10, i1 false)
  %788 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %787, i32 %786, i32 260, i32 15, i32 5, i1 false)
  %789 = insertelement <2 x i32> poison, i32 %785, i64 0
  %790 = insertelement <2 x i32> %789, i32 %788, i64 1
  %791 = bitcast <2 x i32> %790 to <2 x float>
  %792 = fadd <2 x float> %782, %791
  %bc118 = bitcast <2 x float> %792 to <2 x i32>
  %793 = extractelement <2 x i32> %bc118, i64 0
  %794 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %793, i32 %793, i32 78, i32 15, i32 15, i1 false)
  %bc119 = bitcast <2 x float> %792 to <2 x i32>
  %795 = extractelement <2 x i32> %bc119, i64 1
  %796 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %795, i32 %795, i32 78, i32 15, i32 15, i1 false)
  %797 = insertelement <2 x i32> poison, i32 %794, i64 0
  %798 = insertelement <2 x i32> %797, i32 %796, i64 1
  %799 = bitcast <2 x i32> %798 to <2 x float>
  %800 = fadd <2 x float> %792, %799
  %bc120 = bitcast <2 x float> %800 to <2 x i32>
  %801 = extractelement <2 x i32> %bc120, i64 0
  %802 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %801, i32 %801, i32 177, i32 15, i32 15, i1 false)
  %bc121 = bitcast <2 x float> %800 to <2 x i32>
  %803 = extractelement <2 x i32> %bc121, i64 1
  %804 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %803, i32 %803, i32 177, i32 15, i32 15, i1 false)
  %805 = insertelement <2 x i32> poison, i32 %802, i64 0
  %806 = insertelement <2 x i32> %805, i32 %804, i64 1
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  %807 = shl nuw nsw i32 %12, 1
  %808 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %807
  %809 = shufflevector <2 x float> %499, <2 x float> %542, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %810 = shufflevector <2 x i32> %505, <2 x i32> %548, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %811 = bitcast <4 x i32> %810 to <4 x float>
  %812 = fadd <4 x float> %809, %811
  store <4 x float> %812, ptr addrspace(3) %808, align 16
  %813 = getelementptr inbounds nuw i8, ptr addrspace(3) %808, i32 16
  %814 = shufflevector <2 x float> %585, <2 x float> %628, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %815 = shufflevector <2 x i32> %591, <2 x i32> %634, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %816 = bitcast <4 x i32> %815 to <4 x float>
  %817 = fadd <4 x float> %814, %816
  store <4 x float> %817, ptr addrspace(3) %813, align 16
  %818 = getelementptr inbounds nuw i8, ptr addrspace(3) %808, i32 32
  %819 = shufflevector <2 x float> %671, <2 x float> %714, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %820 = shufflevector <2 x i32> %677, <2 x i32> %720, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %821 = bitcast <4 x i32> %820 to <4 x float>
  %822 = fadd <4 x float> %819, %821
  store <4 x float> %822, ptr addrspace(3) %818, align 16
  %823 = getelementptr inbounds nuw i8, ptr addrspace(3) %808, i32 48
  %824 = shufflevector <2 x float> %757, <2 x float> %800, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %825 = shufflevector <2 x i32> %763, <2 x i32> %806, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %826 = bitcast <4 x i32> %825 to <4 x float>
  %827 = fadd <4 x float> %824, %826
  store <4 x float> %827, ptr addrspace(3) %823, align 16
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %828 = and i32 %13, 12
  %829 = shl nuw nsw i32 %8, 1
  %830 = and i32 %829, 48
  %831 = shl nuw nsw i32 %8, 4
  %832 = and i32 %831, 64
  %833 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %828
  %834 = getelementptr inbounds nuw i8, ptr addrspace(3) %833, i32 %832
  %835 = getelementptr inbounds nuw i8, ptr addrspace(3) %834, i32 %830
  %836 = load <1 x float>, ptr addrspace(3) %835, align 4
  %bc122 = bitcast <1 x float> %836 to <1 x i32>
  %837 = extractelement <1 x i32> %bc122, i64 0
  %838 = tail call i32 @llvm.amdgcn.ds.swizzle(i32 %837, i32 16415)
  %839 = insertelement <2 x i32> poison, i32 %462, i64 0
  %840 = insertelement <2 x i32> %839, i32 %838, i64 1
  %841 = bitcast <2 x i32> %840 to <2 x float>
  %842 = shufflevector <1 x float> %836, <1 x float> poison, <2 x i32> <i32 poison, i32 0>
  %843 = insertelement <2 x float> %842, float %460, i64 0
  %844 = fadd <2 x float> %843, %841
  %bc123 = bitcast <2 x float> %844 to <2 x i32>
  %845 = extractelement <2 x i32> %bc123, i64 0
  %846 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %845, i32 %845, i32 280, i32 15, i32 12, i1 false)
  %847 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %846, i32 %845, i32 264, i32 15, i32 3, i1 false)
  %bc124 = bitcast <2 x float> %844 to <2 x i32>
  %848 = extractelement <2 x i32> %bc124, i64 1
  %849 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %848, i32 %848, i32 280, i32 15, i32 12, i1 false)
  %850 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %849, i32 %848, i32 264, i32 15, i32 3, i1 false)
  %851 = insertelement <2 x i32> poison, i32 %847, i64 0
  %852 = insertelement <2 x i32> %851, i32 %850, i64 1
  %853 = bitcast <2 x i32> %852 to <2 x float>
  %854 = fadd <2 x float> %844, %853
  %bc125 = bitcast <2 x float> %854 to <2 x i32>
  %855 = extractelement <2 x i32> %bc125, i64 0
  %856 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %855, i32 %855, i32 276, i32 15, i32 10, i1 false)
  %857 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %856, i32 %855, i32 260, i32 15, i32 5, i1 false)
  %bc126 = bitcast <2 x float> %854 to <2 x i32>
  %858 = extractelement <2 x i32> %bc126, i64 1
  %859 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %858, i32 %858, i32 276, i32 15, i32 10, i1 false)
  %860 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %859, i32 %858, i32 260, i32 15, i32 5, i1 false)
  %861 = insertelement <2 x i32> poison, i32 %857, i64 0
  %862 = insertelement <2 x i32> %861, i32 %860, i64 1
  %863 = bitcast <2 x i32> %862 to <2 x float>
  %864 = fadd <2 x float> %854, %863
  %bc127 = bitcast <2 x float> %864 to <2 x i32>
  %865 = extractelement <2 x i32> %bc127, i64 0
  %866 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %865, i32 %865, i32 78, i32 15, i32 15, i1 false)
  %bc128 = bitcast <2 x float> %864 to <2 x i32>
  %867 = extractelement <2 x i32> %bc128, i64 1
  %868 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %867, i32 %867, i32 78, i32 15, i32 15, i1 false)
  %869 = insertelement <2 x i32> poison, i32 %866, i64 0
  %870 = insertelement <2 x i32> %869, i32 %868, i64 1
  %871 = bitcast <2 x i32> %870 to <2 x float>
  %872 = fadd <2 x float> %864, %871
  %bc129 = bitcast <2 x float> %872 to <2 x i32>
  %873 = extractelement <2 x i32> %bc129, i64 0
  %874 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %873, i32 %873, i32 177, i32 15, i32 15, i1 false)
  %bc130 = bitcast <2 x float> %872 to <2 x i32>
  %875 = extractelement <2 x i32> %bc130, i64 1
  %876 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 %875, i32 %875, i32 177, i32 15, i32 15, i1 false)
  %877 = insertelement <2 x i32> poison, i32 %874, i64 0
  %878 = insertelement <2 x i32> %877, i32 %876, i64 1
  %879 = bitcast <2 x i32> %878 to <2 x float>
  %880 = fadd <2 x float> %872, %879
  %881 = shufflevector <2 x float> %880, <2 x float> poison, <2 x i32> zeroinitializer
  %882 = shufflevector <2 x float> %880, <2 x float> poison, <2 x i32> <i32 1, i32 1>
  %883 = fsub <2 x float> %881, %882
  %884 = fadd <2 x float> %470, %883
  %885 = fadd <2 x float> %513, %883
  %886 = fadd <2 x float> %556, %883
  %887 = fadd <2 x float> %599, %883
  %888 = fadd <2 x float> %642, %883
  %889 = fadd <2 x float> %685, %883
  %890 = fadd <2 x float> %728, %883
  %891 = fadd <2 x float> %771, %883
  %892 = mul i32 %6, 3584
  %893 = mul nuw nsw i32 %9, 112
  %894 = add i32 %892, %17
  %895 = add i32 %894, %893
  %896 = or disjoint i32 %895, %357
  %897 = or disjoint i32 %895, %361
  %898 = add i32 %895, %358
  %899 = add i32 %895, 24
  %900 = or disjoint i32 %899, %357
  %901 = icmp slt i32 %360, 80
  %902 = icmp slt i32 %359, 112
  %903 = and i1 %901, %902
  %904 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %2, i16 0, i64 2147483646, i32 159744)
  %905 = icmp samesign ult i32 %362, 64
  %906 = and i1 %905, %901
  %907 = shufflevector <2 x float> %884, <2 x float> %885, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %908 = shl i32 %896, 2
  %909 = select i1 %906, i32 %908, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %907, ptr addrspace(8) %904, i32 %909, i32 0, i32 0)
  %910 = shufflevector <2 x float> %886, <2 x float> %887, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %911 = shl i32 %897, 2
  %912 = select i1 %906, i32 %911, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %910, ptr addrspace(8) %904, i32 %912, i32 0, i32 0)
  %913 = and i1 %905, %903
  %914 = shufflevector <2 x float> %888, <2 x float> %889, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %915 = shl i32 %898, 2
  %916 = select i1 %913, i32 %915, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %914, ptr addrspace(8) %904, i32 %916, i32 0, i32 0)
  %917 = shufflevector <2 x float> %890, <2 x float> %891, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %918 = shl i32 %900, 2
  %919 = select i1 %913, i32 %918, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %917, ptr addrspace(8) %904, i32 %919, i32 0, i32 0)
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

; Function Attrs: mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.waitcnt(i32 immarg) #3

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16>, <4 x i16>, <16 x float>, i32 immarg, i32 immarg, i32 immarg) #5

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.ds.bpermute(i32, i32) #6

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32 immarg) #6

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #6

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: write)
declare void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float>, ptr addrspace(8) writeonly captures(none), i32, i32, i32 immarg) #7

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.amdgcn.s.setprio(i16 immarg) #8

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.sched.barrier(i32 immarg) #4

attributes #0 = { nofree norecurse nounwind "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-waves-per-eu"="0, 0" "denormal-fp-math-f32"="ieee" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #3 = { mustprogress nocallback nofree nounwind willreturn }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #5 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #6 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #7 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: write) }
attributes #8 = { mustprogress nocallback nofree nosync nounwind willreturn }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
