; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16

; Function Attrs: mustprogress nofree norecurse nounwind willreturn
define amdgpu_kernel void @pointers(ptr addrspace(1) inreg readonly captures(none) %0, ptr addrspace(1) inreg readonly captures(none) %1, ptr addrspace(1) inreg writeonly captures(none) %2, ptr addrspace(1) inreg readnone captures(none) %3, ptr addrspace(1) inreg readnone captures(none) %4) local_unnamed_addr #0 {
  %6 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %7 = sdiv i32 %6, 4
  %8 = shl i32 %7, 5
  %9 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %10 = lshr i32 %9, 2
  %11 = and i32 %10, 31
  %12 = and i32 %9, 15
  %13 = and i32 %9, 64
  %14 = and i32 %9, 32
  %15 = or disjoint i32 %8, %11
  %16 = mul i32 %7, 4
  %.decomposed = sub i32 %6, %16
  %17 = shl nsw i32 %.decomposed, 5
  %18 = or disjoint i32 %17, %11
  %19 = shl nuw nsw i32 %9, 2
  %20 = and i32 %19, 12
  %21 = mul i32 %7, 5632
  %22 = icmp slt i32 %15, 80
  %23 = icmp slt i32 %18, 112
  %24 = mul nuw nsw i32 %11, 176
  %25 = or disjoint i32 %24, %20
  %26 = add i32 %25, %21
  %27 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %0, i16 0, i64 2147483646, i32 822243328)
  %28 = select i1 %22, i32 %26, i32 -2147483648
  %29 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %27, i32 %28, i32 0, i32 0)
  %30 = mul nsw i32 %.decomposed, 5632
  %31 = add nsw i32 %25, %30
  %32 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %1, i16 0, i64 2147483646, i32 822243328)
  %33 = select i1 %23, i32 %31, i32 -2147483648
  %34 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %32, i32 %33, i32 0, i32 0)
  %35 = and i32 %19, 508
  %36 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %35
  store i32 %29, ptr addrspace(3) %36, align 4
  %37 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 %35
  %38 = shl nuw nsw i32 %12, 4
  %39 = shl nuw nsw i32 %13, 2
  %40 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %38
  %41 = getelementptr inbounds nuw i8, ptr addrspace(3) %40, i32 %39
  %42 = shl nuw nsw i32 %14, 3
  store i32 %34, ptr addrspace(3) %37, align 4
  %43 = add i32 %26, 16
  %44 = select i1 %22, i32 %43, i32 -2147483648
  %45 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %27, i32 %44, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %46 = load <4 x i32>, ptr addrspace(3) %41, align 16
  %47 = add nsw i32 %31, 16
  %48 = select i1 %23, i32 %47, i32 -2147483648
  %49 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %32, i32 %48, i32 0, i32 0)
  %50 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 %38
  %51 = getelementptr inbounds nuw i8, ptr addrspace(3) %50, i32 %42
  %52 = load <4 x i32>, ptr addrspace(3) %51, align 16
  %53 = tail call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 true, <4 x i32> %52, i1 true, <4 x i32> %46, <8 x i32> zeroinitializer, i1 false)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i32 %45, ptr addrspace(3) %36, align 4
  store i32 %49, ptr addrspace(3) %37, align 4
  %54 = add i32 %26, 32
  %55 = select i1 %22, i32 %54, i32 -2147483648
  %56 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %27, i32 %55, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %57 = load <4 x i32>, ptr addrspace(3) %41, align 16
  %58 = add nsw i32 %31, 32
  %59 = select i1 %23, i32 %58, i32 -2147483648
  %60 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %32, i32 %59, i32 0, i32 0)
  %61 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 %38
  %62 = getelementptr inbounds nuw i8, ptr addrspace(3) %61, i32 %42
  %63 = load <4 x i32>, ptr addrspace(3) %62, align 16
  %64 = tail call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 true, <4 x i32> %63, i1 true, <4 x i32> %57, <8 x i32> %53, i1 false)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i32 %56, ptr addrspace(3) %36, align 4
  store i32 %60, ptr addrspace(3) %37, align 4
  %65 = add i32 %26, 48
  %66 = select i1 %22, i32 %65, i32 -2147483648
  %67 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %27, i32 %66, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %68 = load <4 x i32>, ptr addrspace(3) %41, align 16
  %69 = add nsw i32 %31, 48
  %70 = select i1 %23, i32 %69, i32 -2147483648
  %71 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %32, i32 %70, i32 0, i32 0)
  %72 = load <4 x i32>, ptr addrspace(3) %62, align 16
  %73 = tail call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 true, <4 x i32> %72, i1 true, <4 x i32> %68, <8 x i32> %64, i1 false)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i32 %67, ptr addrspace(3) %36, align 4
  store i32 %71, ptr addrspace(3) %37, align 4
  %74 = add i32 %26, 64
  %75 = select i1 %22, i32 %74, i32 -2147483648
  %76 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %27, i32 %75, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %77 = load <4 x i32>, ptr addrspace(3) %41, align 16
  %78 = add nsw i32 %31, 64
  %79 = select i1 %23, i32 %78, i32 -2147483648
  %80 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %32, i32 %79, i32 0, i32 0)
  %81 = load <4 x i32>, ptr addrspace(3) %62, align 16
  %82 = tail call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 true, <4 x i32> %81, i1 true, <4 x i32> %77, <8 x i32> %73, i1 false)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i32 %76, ptr addrspace(3) %36, align 4
  store i32 %80, ptr addrspace(3) %37, align 4
  %83 = add i32 %26, 80
  %84 = select i1 %22, i32 %83, i32 -2147483648
  %85 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %27, i32 %84, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %86 = load <4 x i32>, ptr addrspace(3) %41, align 16
  %87 = add nsw i32 %31, 80
  %88 = select i1 %23, i32 %87, i32 -2147483648
  %89 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %32, i32 %88, i32 0, i32 0)
  %90 = load <4 x i32>, ptr addrspace(3) %62, align 16
  %91 = tail call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 true, <4 x i32> %90, i1 true, <4 x i32> %86, <8 x i32> %82, i1 false)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i32 %85, ptr addrspace(3) %36, align 4
  store i32 %89, ptr addrspace(3) %37, align 4
  %92 = add i32 %26, 96
  %93 = select i1 %22, i32 %92, i32 -2147483648
  %94 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %27, i32 %93, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %95 = load <4 x i32>, ptr addrspace(3) %41, align 16
  %96 = add nsw i32 %31, 96
  %97 = select i1 %23, i32 %96, i32 -2147483648
  %98 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %32, i32 %97, i32 0, i32 0)
  %99 = load <4 x i32>, ptr addrspace(3) %62, align 16
  %100 = tail call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 true, <4 x i32> %99, i1 true, <4 x i32> %95, <8 x i32> %91, i1 false)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i32 %94, ptr addrspace(3) %36, align 4
  store i32 %98, ptr addrspace(3) %37, align 4
  %101 = add i32 %26, 112
  %102 = select i1 %22, i32 %101, i32 -2147483648
  %103 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %27, i32 %102, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %104 = load <4 x i32>, ptr addrspace(3) %41, align 16
  %105 = add nsw i32 %31, 112
  %106 = select i1 %23, i32 %105, i32 -2147483648
  %107 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %32, i32 %106, i32 0, i32 0)
  %108 = load <4 x i32>, ptr addrspace(3) %62, align 16
  %109 = tail call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 true, <4 x i32> %108, i1 true, <4 x i32> %104, <8 x i32> %100, i1 false)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i32 %103, ptr addrspace(3) %36, align 4
  store i32 %107, ptr addrspace(3) %37, align 4
  %110 = add i32 %26, 128
  %111 = select i1 %22, i32 %110, i32 -2147483648
  %112 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %27, i32 %111, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %113 = load <4 x i32>, ptr addrspace(3) %41, align 16
  %114 = add nsw i32 %31, 128
  %115 = select i1 %23, i32 %114, i32 -2147483648
  %116 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %32, i32 %115, i32 0, i32 0)
  %117 = load <4 x i32>, ptr addrspace(3) %62, align 16
  %118 = tail call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 true, <4 x i32> %117, i1 true, <4 x i32> %113, <8 x i32> %109, i1 false)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i32 %112, ptr addrspace(3) %36, align 4
  store i32 %116, ptr addrspace(3) %37, align 4
  %119 = add i32 %26, 144
  %120 = select i1 %22, i32 %119, i32 -2147483648
  %121 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %27, i32 %120, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %122 = load <4 x i32>, ptr addrspace(3) %41, align 16
  %123 = add nsw i32 %31, 144
  %124 = select i1 %23, i32 %123, i32 -2147483648
  %125 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %32, i32 %124, i32 0, i32 0)
  %126 = load <4 x i32>, ptr addrspace(3) %62, align 16
  %127 = tail call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 true, <4 x i32> %126, i1 true, <4 x i32> %122, <8 x i32> %118, i1 false)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i32 %121, ptr addrspace(3) %36, align 4
  store i32 %125, ptr addrspace(3) %37, align 4
  %128 = add i32 %26, 160
  %129 = select i1 %22, i32 %128, i32 -2147483648
  %130 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %27, i32 %129, i32 0, i32 0)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %131 = load <4 x i32>, ptr addrspace(3) %41, align 16
  %132 = add nsw i32 %31, 160
  %133 = select i1 %23, i32 %132, i32 -2147483648
  %134 = tail call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %32, i32 %133, i32 0, i32 0)
  %135 = load <4 x i32>, ptr addrspace(3) %62, align 16
  %136 = tail call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 true, <4 x i32> %135, i1 true, <4 x i32> %131, <8 x i32> %127, i1 false)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i32 %130, ptr addrspace(3) %36, align 4
  store i32 %134, ptr addrspace(3) %37, align 4
  %137 = lshr i32 %9, 4
  %.lobit = and i32 %137, 1
  %138 = lshr exact i32 %14, 1
  %139 = or disjoint i32 %.lobit, %138
  %140 = or disjoint i32 %139, 14
  %141 = or disjoint i32 %140, %17
  %142 = or disjoint i32 %139, 12
  %143 = or disjoint i32 %142, %17
  %144 = or disjoint i32 %139, 10
  %145 = or disjoint i32 %144, %17
  %146 = or disjoint i32 %139, 8
  %147 = or disjoint i32 %146, %17
  %148 = or disjoint i32 %139, 6
  %149 = or disjoint i32 %148, %17
  %150 = or disjoint i32 %139, 4
  %151 = or disjoint i32 %150, %17
  %152 = or disjoint i32 %139, 2
  %153 = or disjoint i32 %152, %17
  %154 = or disjoint i32 %139, %17
  %155 = lshr exact i32 %13, 2
  %156 = or disjoint i32 %155, %12
  %157 = or disjoint i32 %156, %8
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %158 = load <4 x i32>, ptr addrspace(3) %41, align 16
  %159 = load <4 x i32>, ptr addrspace(3) %62, align 16
  %160 = tail call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 true, <4 x i32> %159, i1 true, <4 x i32> %158, <8 x i32> %136, i1 false)
  %161 = mul i32 %7, 3584
  %162 = mul nuw nsw i32 %156, 112
  %163 = add i32 %161, %17
  %164 = add i32 %162, %163
  %165 = add i32 %164, %139
  %166 = add i32 %164, %152
  %167 = add i32 %164, %150
  %168 = add i32 %164, %148
  %169 = add i32 %164, %146
  %170 = add i32 %164, %144
  %171 = add i32 %164, %142
  %172 = add i32 %164, %140
  %173 = icmp slt i32 %157, 80
  %174 = icmp slt i32 %154, 112
  %175 = icmp slt i32 %153, 112
  %176 = icmp slt i32 %151, 112
  %177 = icmp slt i32 %149, 112
  %178 = icmp slt i32 %147, 112
  %179 = icmp slt i32 %145, 112
  %180 = icmp slt i32 %143, 112
  %181 = icmp slt i32 %141, 112
  %182 = and i1 %173, %174
  %183 = and i1 %173, %175
  %184 = and i1 %173, %176
  %185 = and i1 %173, %177
  %186 = and i1 %173, %178
  %187 = and i1 %173, %179
  %188 = and i1 %173, %180
  %189 = and i1 %173, %181
  %190 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %2, i16 0, i64 2147483646, i32 822243328)
  %.extract = extractelement <8 x i32> %160, i64 0
  %191 = shl i32 %165, 2
  %192 = select i1 %182, i32 %191, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %.extract, ptr addrspace(8) %190, i32 %192, i32 0, i32 0)
  %.extract1 = extractelement <8 x i32> %160, i64 1
  %193 = shl i32 %166, 2
  %194 = select i1 %183, i32 %193, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %.extract1, ptr addrspace(8) %190, i32 %194, i32 0, i32 0)
  %.extract2 = extractelement <8 x i32> %160, i64 2
  %195 = shl i32 %167, 2
  %196 = select i1 %184, i32 %195, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %.extract2, ptr addrspace(8) %190, i32 %196, i32 0, i32 0)
  %.extract3 = extractelement <8 x i32> %160, i64 3
  %197 = shl i32 %168, 2
  %198 = select i1 %185, i32 %197, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %.extract3, ptr addrspace(8) %190, i32 %198, i32 0, i32 0)
  %.extract4 = extractelement <8 x i32> %160, i64 4
  %199 = shl i32 %169, 2
  %200 = select i1 %186, i32 %199, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %.extract4, ptr addrspace(8) %190, i32 %200, i32 0, i32 0)
  %.extract5 = extractelement <8 x i32> %160, i64 5
  %201 = shl i32 %170, 2
  %202 = select i1 %187, i32 %201, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %.extract5, ptr addrspace(8) %190, i32 %202, i32 0, i32 0)
  %.extract6 = extractelement <8 x i32> %160, i64 6
  %203 = shl i32 %171, 2
  %204 = select i1 %188, i32 %203, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %.extract6, ptr addrspace(8) %190, i32 %204, i32 0, i32 0)
  %.extract7 = extractelement <8 x i32> %160, i64 7
  %205 = shl i32 %172, 2
  %206 = select i1 %189, i32 %205, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %.extract7, ptr addrspace(8) %190, i32 %206, i32 0, i32 0)
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) readnone, i16, i64, i32) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) readonly captures(none), i32, i32, i32 immarg) #2

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #3

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 immarg, <4 x i32>, i1 immarg, <4 x i32>, <8 x i32>, i1 immarg) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: write)
declare void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32, ptr addrspace(8) writeonly captures(none), i32, i32, i32 immarg) #5

attributes #0 = { mustprogress nofree norecurse nounwind willreturn "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,128" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-waves-per-eu"="0, 0" "denormal-fp-math-f32"="ieee" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #3 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: write) }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
