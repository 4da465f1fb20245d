; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@global_smem = external addrspace(3) global [0 x i8], align 16

; Function Attrs: mustprogress nofree norecurse nounwind willreturn
define amdgpu_kernel void @pointers(ptr addrspace(1) inreg readonly captures(none) %0, ptr addrspace(1) inreg readonly captures(none) %1, ptr addrspace(1) inreg writeonly captures(none) %2, ptr addrspace(1) inreg readnone captures(none) %3, ptr addrspace(1) inreg readnone captures(none) %4) local_unnamed_addr #0 {
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %7 = lshr i32 %6, 6
  %8 = and i32 %7, 3
  %9 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %8)
  %10 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %11 = sdiv i32 %10, 4
  %12 = shl i32 %11, 5
  %13 = and i32 %6, 63
  %14 = lshr i32 %6, 3
  %15 = and i32 %14, 31
  %16 = and i32 %6, 31
  %17 = shl nuw nsw i32 %6, 3
  %18 = and i32 %17, 24
  %19 = and i32 %6, 32
  %20 = icmp eq i32 %19, 0
  %21 = lshr exact i32 %19, 3
  %22 = or disjoint i32 %21, 8
  %23 = or disjoint i32 %21, 16
  %24 = or disjoint i32 %12, %15
  %25 = or disjoint i32 %12, %16
  %26 = mul i32 %11, 4
  %.decomposed = sub i32 %10, %26
  %27 = shl nsw i32 %.decomposed, 5
  %28 = or disjoint i32 %27, %18
  %29 = or disjoint i32 %23, %27
  %30 = and i32 %17, 56
  %31 = lshr i32 %6, 2
  %32 = and i32 %31, 63
  %33 = mul i32 %11, 5632
  %34 = icmp slt i32 %24, 80
  %35 = icmp slt i32 %28, 112
  %36 = mul nuw nsw i32 %15, 176
  %37 = add nuw nsw i32 %36, %30
  %38 = add i32 %37, %33
  %39 = and i32 %17, 2040
  %40 = lshr i32 %6, 1
  %41 = and i32 %40, 56
  %42 = xor i32 %39, %41
  %43 = sub nsw i32 %42, %39
  %44 = ashr exact i32 %43, 3
  %45 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %0, i16 0, i64 2147483646, i32 159744)
  %46 = shl i32 %9, 10
  %47 = and i32 %46, 3072
  %48 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %47
  %49 = add nsw i32 %44, %13
  %50 = shl nsw i32 %49, 2
  %51 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %50, i32 %38)
  %52 = tail call i64 @llvm.amdgcn.ballot.i64(i1 %34)
  %53 = zext i32 %49 to i64
  %54 = lshr i64 %52, %53
  %55 = trunc i64 %54 to i1
  %56 = shl i32 %51, 1
  %57 = select i1 %55, i32 %56, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %45, ptr addrspace(3) %48, i32 16, i32 %57, i32 0, i32 0, i32 0), !alias.scope !2
  %58 = mul nuw nsw i32 %32, 112
  %59 = add nuw nsw i32 %58, %18
  %60 = add nsw i32 %59, %27
  %61 = and i32 %40, 24
  %62 = xor i32 %39, %61
  %63 = sub nsw i32 %62, %39
  %64 = ashr exact i32 %63, 3
  %65 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %1, i16 0, i64 2147483646, i32 159744)
  %66 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 12288), i32 %47
  %67 = add nsw i32 %64, %13
  %68 = shl nsw i32 %67, 2
  %69 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %68, i32 %60)
  %70 = tail call i64 @llvm.amdgcn.ballot.i64(i1 %35)
  %71 = zext i32 %67 to i64
  %72 = lshr i64 %70, %71
  %73 = trunc i64 %72 to i1
  %74 = shl i32 %69, 1
  %75 = select i1 %73, i32 %74, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %65, ptr addrspace(3) %66, i32 16, i32 %75, i32 0, i32 0, i32 0), !alias.scope !2
  %76 = or disjoint i32 %33, 64
  %77 = add i32 %76, %37
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  %78 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 %47
  %79 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %50, i32 %77)
  %80 = shl i32 %79, 1
  %81 = select i1 %55, i32 %80, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %45, ptr addrspace(3) %78, i32 16, i32 %81, i32 0, i32 0, i32 0), !alias.scope !2
  %82 = add nsw i32 %60, 7168
  %83 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384), i32 %47
  %84 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %68, i32 %82)
  %85 = shl i32 %84, 1
  %86 = select i1 %73, i32 %85, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %65, ptr addrspace(3) %83, i32 16, i32 %86, i32 0, i32 0, i32 0), !alias.scope !2
  tail call void @llvm.amdgcn.s.waitcnt(i32 -49166)
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  %87 = or disjoint i32 %30, 128
  %88 = or disjoint i32 %32, 128
  %89 = or disjoint i32 %33, 128
  %90 = add i32 %89, %37
  %91 = icmp samesign ult i32 %87, 176
  %92 = and i1 %34, %91
  %93 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), i32 %47
  %94 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %50, i32 %90)
  %95 = tail call i64 @llvm.amdgcn.ballot.i64(i1 %92)
  %96 = lshr i64 %95, %53
  %97 = trunc i64 %96 to i1
  %98 = shl i32 %94, 1
  %99 = select i1 %97, i32 %98, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %45, ptr addrspace(3) %93, i32 16, i32 %99, i32 0, i32 0, i32 0), !alias.scope !2
  %100 = shl nuw nsw i32 %16, 7
  %101 = and i32 %17, 112
  %102 = lshr exact i32 %19, 1
  %103 = xor i32 %101, %102
  %104 = or disjoint i32 %103, %100
  %105 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %104
  %106 = load <8 x half>, ptr addrspace(3) %105, align 16, !alias.scope !5, !noalias !2
  %107 = xor i32 %104, 32
  %108 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %107
  %109 = load <8 x half>, ptr addrspace(3) %108, align 16, !alias.scope !5, !noalias !2
  %110 = xor i32 %104, 64
  %111 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %110
  %112 = load <8 x half>, ptr addrspace(3) %111, align 16, !alias.scope !5, !noalias !2
  %113 = xor i32 %104, 96
  %114 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %113
  %115 = load <8 x half>, ptr addrspace(3) %114, align 16, !alias.scope !5, !noalias !2
  %116 = add nsw i32 %60, 14336
  %117 = icmp samesign ult i32 %88, 176
  %118 = and i1 %35, %117
  %119 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 20480), i32 %47
  %120 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %68, i32 %116)
  %121 = tail call i64 @llvm.amdgcn.ballot.i64(i1 %118)
  %122 = lshr i64 %121, %71
  %123 = trunc i64 %122 to i1
  %124 = shl i32 %120, 1
  %125 = select i1 %123, i32 %124, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %65, ptr addrspace(3) %119, i32 16, i32 %125, i32 0, i32 0, i32 0), !alias.scope !2
  %126 = shl nuw nsw i32 %6, 4
  %127 = and i32 %126, 192
  %128 = shl nuw nsw i32 %6, 1
  %129 = and i32 %128, 32
  %130 = select i1 %20, i32 0, i32 544
  %131 = xor i32 %130, %129
  %132 = or disjoint i32 %127, %131
  %133 = or disjoint i32 %132, %18
  %134 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 12288), i32 %133
  %135 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) %134), !alias.scope !5, !noalias !2
  %136 = or disjoint i32 %133, 1024
  %137 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 12288), i32 %136
  %138 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %137), !alias.scope !5, !noalias !2
  %139 = or disjoint i32 %133, 2048
  %140 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 12288), i32 %139
  %141 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %140), !alias.scope !5, !noalias !2
  %142 = or disjoint i32 %133, 3072
  %143 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 12288), i32 %142
  %144 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %143), !alias.scope !5, !noalias !2
  %145 = xor i32 %133, 272
  %146 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 12288), i32 %145
  %147 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) %146), !alias.scope !5, !noalias !2
  %148 = or disjoint i32 %145, 1024
  %149 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 12288), i32 %148
  %150 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %149), !alias.scope !5, !noalias !2
  %151 = or disjoint i32 %145, 2048
  %152 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 12288), i32 %151
  %153 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %152), !alias.scope !5, !noalias !2
  %154 = or disjoint i32 %145, 3072
  %155 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 12288), i32 %154
  %156 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %155), !alias.scope !5, !noalias !2
  %157 = shufflevector <4 x half> %135, <4 x half> %147, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %158 = shufflevector <4 x half> %138, <4 x half> %150, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %159 = shufflevector <4 x half> %141, <4 x half> %153, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %160 = shufflevector <4 x half> %144, <4 x half> %156, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %161 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.f16(<8 x half> %157, <8 x half> %106, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %162 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.f16(<8 x half> %158, <8 x half> %109, <16 x float> %161, i32 0, i32 0, i32 0)
  %163 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.f16(<8 x half> %159, <8 x half> %112, <16 x float> %162, i32 0, i32 0, i32 0)
  %164 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.f16(<8 x half> %160, <8 x half> %115, <16 x float> %163, i32 0, i32 0, i32 0)
  tail call void @llvm.amdgcn.s.waitcnt(i32 -49166)
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  %165 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 %104
  %166 = load <8 x half>, ptr addrspace(3) %165, align 16, !alias.scope !5, !noalias !2
  %167 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 %107
  %168 = load <8 x half>, ptr addrspace(3) %167, align 16, !alias.scope !5, !noalias !2
  %169 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 %110
  %170 = load <8 x half>, ptr addrspace(3) %169, align 16, !alias.scope !5, !noalias !2
  %171 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 %113
  %172 = load <8 x half>, ptr addrspace(3) %171, align 16, !alias.scope !5, !noalias !2
  %173 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384), i32 %133
  %174 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) %173), !alias.scope !5, !noalias !2
  %175 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384), i32 %136
  %176 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %175), !alias.scope !5, !noalias !2
  %177 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384), i32 %139
  %178 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %177), !alias.scope !5, !noalias !2
  %179 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384), i32 %142
  %180 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %179), !alias.scope !5, !noalias !2
  %181 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384), i32 %145
  %182 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) %181), !alias.scope !5, !noalias !2
  %183 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384), i32 %148
  %184 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %183), !alias.scope !5, !noalias !2
  %185 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384), i32 %151
  %186 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %185), !alias.scope !5, !noalias !2
  %187 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384), i32 %154
  %188 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %187), !alias.scope !5, !noalias !2
  %189 = shufflevector <4 x half> %174, <4 x half> %182, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %190 = shufflevector <4 x half> %176, <4 x half> %184, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %191 = shufflevector <4 x half> %178, <4 x half> %186, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %192 = shufflevector <4 x half> %180, <4 x half> %188, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %193 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.f16(<8 x half> %189, <8 x half> %166, <16 x float> %164, i32 0, i32 0, i32 0)
  %194 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.f16(<8 x half> %190, <8 x half> %168, <16 x float> %193, i32 0, i32 0, i32 0)
  %195 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.f16(<8 x half> %191, <8 x half> %170, <16 x float> %194, i32 0, i32 0, i32 0)
  %196 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.f16(<8 x half> %192, <8 x half> %172, <16 x float> %195, i32 0, i32 0, i32 0)
  tail call void @llvm.amdgcn.s.waitcnt(i32 -49168)
  tail call void @llvm.amdgcn.s.waitcnt(i32 49279)
  tail call void @llvm.amdgcn.s.barrier()
  %197 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), i32 %104
  %198 = load <8 x half>, ptr addrspace(3) %197, align 16, !alias.scope !5, !noalias !2
  %199 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), i32 %107
  %200 = load <8 x half>, ptr addrspace(3) %199, align 16, !alias.scope !5, !noalias !2
  %201 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), i32 %110
  %202 = load <8 x half>, ptr addrspace(3) %201, align 16, !alias.scope !5, !noalias !2
  %203 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), i32 %113
  %204 = load <8 x half>, ptr addrspace(3) %203, align 16, !alias.scope !5, !noalias !2
  %205 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 20480), i32 %133
  %206 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) %205), !alias.scope !5, !noalias !2
  %207 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 20480), i32 %136
  %208 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %207), !alias.scope !5, !noalias !2
  %209 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 20480), i32 %139
  %210 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %209), !alias.scope !5, !noalias !2
  %211 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 20480), i32 %142
  %212 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %211), !alias.scope !5, !noalias !2
  %213 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 20480), i32 %145
  %214 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) %213), !alias.scope !5, !noalias !2
  %215 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 20480), i32 %148
  %216 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %215), !alias.scope !5, !noalias !2
  %217 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 20480), i32 %151
  %218 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %217), !alias.scope !5, !noalias !2
  %219 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 20480), i32 %154
  %220 = tail call <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) nonnull %219), !alias.scope !5, !noalias !2
  %221 = shufflevector <4 x half> %206, <4 x half> %214, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %222 = shufflevector <4 x half> %208, <4 x half> %216, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %223 = shufflevector <4 x half> %210, <4 x half> %218, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %224 = shufflevector <4 x half> %212, <4 x half> %220, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %225 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.f16(<8 x half> %221, <8 x half> %198, <16 x float> %196, i32 0, i32 0, i32 0)
  %226 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.f16(<8 x half> %222, <8 x half> %200, <16 x float> %225, i32 0, i32 0, i32 0)
  %227 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.f16(<8 x half> %223, <8 x half> %202, <16 x float> %226, i32 0, i32 0, i32 0)
  %228 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.f16(<8 x half> %224, <8 x half> %204, <16 x float> %227, i32 0, i32 0, i32 0)
  %229 = mul i32 %11, 3584
  %230 = mul nuw nsw i32 %16, 112
  %231 = add i32 %229, %27
  %232 = add i32 %231, %230
  %233 = or disjoint i32 %232, %21
  %234 = or disjoint i32 %232, %22
  %235 = add i32 %232, %23
  %236 = add i32 %232, 24
  %237 = or disjoint i32 %236, %21
  %238 = icmp slt i32 %25, 80
  %239 = icmp slt i32 %29, 112
  %240 = and i1 %238, %239
  %241 = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %2, i16 0, i64 2147483646, i32 159744)
  %242 = icmp eq i32 %8, 0
  %243 = and i1 %242, %238
  %244 = shufflevector <16 x float> %228, <16 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %245 = shl i32 %233, 2
  %246 = select i1 %243, i32 %245, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %244, ptr addrspace(8) %241, i32 %246, i32 0, i32 0)
  %247 = shufflevector <16 x float> %228, <16 x float> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  %248 = shl i32 %234, 2
  %249 = select i1 %243, i32 %248, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %247, ptr addrspace(8) %241, i32 %249, i32 0, i32 0)
  %250 = and i1 %242, %240
  %251 = shufflevector <16 x float> %228, <16 x float> poison, <4 x i32> <i32 8, i32 9, i32 10, i32 11>
  %252 = shl i32 %235, 2
  %253 = select i1 %250, i32 %252, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %251, ptr addrspace(8) %241, i32 %253, i32 0, i32 0)
  %254 = shufflevector <16 x float> %228, <16 x float> poison, <4 x i32> <i32 12, i32 13, i32 14, i32 15>
  %255 = shl i32 %237, 2
  %256 = select i1 %250, i32 %255, i32 -2147483648
  tail call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %254, ptr addrspace(8) %241, i32 %256, i32 0, i32 0)
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.readfirstlane.i32(i32) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) readnone, i16, i64, i32) #1

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.ds.bpermute(i32, i32) #2

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i64 @llvm.amdgcn.ballot.i64(i1) #2

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) readonly captures(none), ptr addrspace(3) writeonly captures(none), i32 immarg, i32, i32, i32 immarg, i32 immarg) #3

; Function Attrs: mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.waitcnt(i32 immarg) #4

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #5

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(argmem: read)
declare <4 x half> @llvm.amdgcn.ds.read.tr16.b64.v4f16(ptr addrspace(3) captures(none)) #6

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare <16 x float> @llvm.amdgcn.mfma.f32.32x32x16.f16(<8 x half>, <8 x half>, <16 x float>, i32 immarg, i32 immarg, i32 immarg) #7

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: write)
declare void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float>, ptr addrspace(8) writeonly captures(none), i32, i32, i32 immarg) #8

attributes #0 = { mustprogress nofree norecurse nounwind willreturn "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-waves-per-eu"="0, 0" "denormal-fp-math-f32"="ieee" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #3 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { mustprogress nocallback nofree nounwind willreturn }
attributes #5 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #6 = { convergent mustprogress nocallback nofree nounwind willreturn memory(argmem: read) }
attributes #7 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #8 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: write) }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!2 = !{!3}
!3 = !{!"amdg.AsyncCopies", !4, !"Scope containing all AsyncCopyGlobalToLocal and BufferLoadToLocal ops"}
!4 = !{!"amdg.AsyncOps", !"Domain to hold alias scopes to specify aliasing information between AsyncCopyGlobalToLocal, BufferLoadToLocal and LocalLoad ops"}
!5 = !{!6}
!6 = !{!"amdg.LocalLoads", !4, !"Scope containing all LocalLoad ops"}
