package x86

import (
	"github.com/mmcloughlin/avo/operand"
	avo "github.com/mmcloughlin/avo/x86"
)

// These are the instructions that the kernels use. To use another, add it here.

type op = operand.Op

func (f *builder) ADCQ(a, b op)              { f.add(avo.ADCQ(a, b)) }
func (f *builder) ADDL(a, b op)              { f.add(avo.ADDL(a, b)) }
func (f *builder) ADDQ(a, b op)              { f.add(avo.ADDQ(a, b)) }
func (f *builder) ANDNQ(a, b, c op)          { f.add(avo.ANDNQ(a, b, c)) }
func (f *builder) ANDQ(a, b op)              { f.add(avo.ANDQ(a, b)) }
func (f *builder) BTSQ(a, b op)              { f.add(avo.BTSQ(a, b)) }
func (f *builder) CMOVQNE(a, b op)           { f.add(avo.CMOVQNE(a, b)) }
func (f *builder) CMPL(a, b op)              { f.add(avo.CMPL(a, b)) }
func (f *builder) CMPQ(a, b op)              { f.add(avo.CMPQ(a, b)) }
func (f *builder) DECQ(a op)                 { f.add(avo.DECQ(a)) }
func (f *builder) IMUL3Q(a, b, c op)         { f.add(avo.IMUL3Q(a, b, c)) }
func (f *builder) INCL(a op)                 { f.add(avo.INCL(a)) }
func (f *builder) INCQ(a op)                 { f.add(avo.INCQ(a)) }
func (f *builder) JA(a op)                   { f.add(avo.JA(a)) }
func (f *builder) JB(a op)                   { f.add(avo.JB(a)) }
func (f *builder) JG(a op)                   { f.add(avo.JG(a)) }
func (f *builder) JGE(a op)                  { f.add(avo.JGE(a)) }
func (f *builder) JL(a op)                   { f.add(avo.JL(a)) }
func (f *builder) JLE(a op)                  { f.add(avo.JLE(a)) }
func (f *builder) JMP(a op)                  { f.add(avo.JMP(a)) }
func (f *builder) JNZ(a op)                  { f.add(avo.JNZ(a)) }
func (f *builder) JZ(a op)                   { f.add(avo.JZ(a)) }
func (f *builder) KMOVB(a, b op)             { f.add(avo.KMOVB(a, b)) }
func (f *builder) KMOVD(a, b op)             { f.add(avo.KMOVD(a, b)) }
func (f *builder) KMOVQ(a, b op)             { f.add(avo.KMOVQ(a, b)) }
func (f *builder) KNOTQ(a, b op)             { f.add(avo.KNOTQ(a, b)) }
func (f *builder) KORTESTB(a, b op)          { f.add(avo.KORTESTB(a, b)) }
func (f *builder) KUNPCKBW(a, b, c op)       { f.add(avo.KUNPCKBW(a, b, c)) }
func (f *builder) KUNPCKWD(a, b, c op)       { f.add(avo.KUNPCKWD(a, b, c)) }
func (f *builder) LEAQ(a, b op)              { f.add(avo.LEAQ(a, b)) }
func (f *builder) MOVB(a, b op)              { f.add(avo.MOVB(a, b)) }
func (f *builder) MOVBLZX(a, b op)           { f.add(avo.MOVBLZX(a, b)) }
func (f *builder) MOVL(a, b op)              { f.add(avo.MOVL(a, b)) }
func (f *builder) MOVLQZX(a, b op)           { f.add(avo.MOVLQZX(a, b)) }
func (f *builder) MOVQ(a, b op)              { f.add(avo.MOVQ(a, b)) }
func (f *builder) MOVW(a, b op)              { f.add(avo.MOVW(a, b)) }
func (f *builder) MOVWLZX(a, b op)           { f.add(avo.MOVWLZX(a, b)) }
func (f *builder) ORL(a, b op)               { f.add(avo.ORL(a, b)) }
func (f *builder) PEXTQ(a, b, c op)          { f.add(avo.PEXTQ(a, b, c)) }
func (f *builder) POPCNTL(a, b op)           { f.add(avo.POPCNTL(a, b)) }
func (f *builder) POPCNTQ(a, b op)           { f.add(avo.POPCNTQ(a, b)) }
func (f *builder) PREFETCHT0(a op)           { f.add(avo.PREFETCHT0(a)) }
func (f *builder) RET()                      { f.add(avo.RET()) }
func (f *builder) SETEQ(a op)                { f.add(avo.SETEQ(a)) }
func (f *builder) SETLS(a op)                { f.add(avo.SETLS(a)) }
func (f *builder) SHLL(ops ...op)            { f.add(avo.SHLL(ops...)) }
func (f *builder) SHLQ(ops ...op)            { f.add(avo.SHLQ(ops...)) }
func (f *builder) SHRL(ops ...op)            { f.add(avo.SHRL(ops...)) }
func (f *builder) SHRQ(ops ...op)            { f.add(avo.SHRQ(ops...)) }
func (f *builder) SUBQ(a, b op)              { f.add(avo.SUBQ(a, b)) }
func (f *builder) TESTQ(a, b op)             { f.add(avo.TESTQ(a, b)) }
func (f *builder) TZCNTQ(a, b op)            { f.add(avo.TZCNTQ(a, b)) }
func (f *builder) VBROADCASTI128(a, b op)    { f.add(avo.VBROADCASTI128(a, b)) }
func (f *builder) VBROADCASTI32X4(ops ...op) { f.add(avo.VBROADCASTI32X4(ops...)) }
func (f *builder) VCVTDQ2PS(ops ...op)       { f.add(avo.VCVTDQ2PS(ops...)) }
func (f *builder) VEXTRACTI128(a, b, c op)   { f.add(avo.VEXTRACTI128(a, b, c)) }
func (f *builder) VEXTRACTI64X4(ops ...op)   { f.add(avo.VEXTRACTI64X4(ops...)) }
func (f *builder) VINSERTI128(a, b, c, d op) { f.add(avo.VINSERTI128(a, b, c, d)) }
func (f *builder) VINSERTI32X4(ops ...op)    { f.add(avo.VINSERTI32X4(ops...)) }
func (f *builder) VMOVD(a, b op)             { f.add(avo.VMOVD(a, b)) }
func (f *builder) VMOVDQA(a, b op)           { f.add(avo.VMOVDQA(a, b)) }
func (f *builder) VMOVDQA64(ops ...op)       { f.add(avo.VMOVDQA64(ops...)) }
func (f *builder) VMOVDQU(a, b op)           { f.add(avo.VMOVDQU(a, b)) }
func (f *builder) VMOVDQU64(ops ...op)       { f.add(avo.VMOVDQU64(ops...)) }
func (f *builder) VMOVDQU64_Z(a, b, c op)    { f.add(avo.VMOVDQU64_Z(a, b, c)) }
func (f *builder) VMOVMSKPD(a, b op)         { f.add(avo.VMOVMSKPD(a, b)) }
func (f *builder) VMOVMSKPS(a, b op)         { f.add(avo.VMOVMSKPS(a, b)) }
func (f *builder) VMOVQ(a, b op)             { f.add(avo.VMOVQ(a, b)) }
func (f *builder) VPACKSSDW(ops ...op)       { f.add(avo.VPACKSSDW(ops...)) }
func (f *builder) VPACKSSWB(ops ...op)       { f.add(avo.VPACKSSWB(ops...)) }
func (f *builder) VPADDB(ops ...op)          { f.add(avo.VPADDB(ops...)) }
func (f *builder) VPADDD(ops ...op)          { f.add(avo.VPADDD(ops...)) }
func (f *builder) VPADDQ(ops ...op)          { f.add(avo.VPADDQ(ops...)) }
func (f *builder) VPADDW(ops ...op)          { f.add(avo.VPADDW(ops...)) }
func (f *builder) VPAND(a, b, c op)          { f.add(avo.VPAND(a, b, c)) }
func (f *builder) VPANDN(a, b, c op)         { f.add(avo.VPANDN(a, b, c)) }
func (f *builder) VPANDNQ(ops ...op)         { f.add(avo.VPANDNQ(ops...)) }
func (f *builder) VPANDQ(ops ...op)          { f.add(avo.VPANDQ(ops...)) }
func (f *builder) VPBLENDD(a, b, c, d op)    { f.add(avo.VPBLENDD(a, b, c, d)) }
func (f *builder) VPBROADCASTB(ops ...op)    { f.add(avo.VPBROADCASTB(ops...)) }
func (f *builder) VPBROADCASTD(ops ...op)    { f.add(avo.VPBROADCASTD(ops...)) }
func (f *builder) VPBROADCASTQ(ops ...op)    { f.add(avo.VPBROADCASTQ(ops...)) }
func (f *builder) VPCMPEQD(ops ...op)        { f.add(avo.VPCMPEQD(ops...)) }
func (f *builder) VPCMPEQQ(ops ...op)        { f.add(avo.VPCMPEQQ(ops...)) }
func (f *builder) VPCMPGTB(ops ...op)        { f.add(avo.VPCMPGTB(ops...)) }
func (f *builder) VPCMPGTD(ops ...op)        { f.add(avo.VPCMPGTD(ops...)) }
func (f *builder) VPCMPGTQ(ops ...op)        { f.add(avo.VPCMPGTQ(ops...)) }
func (f *builder) VPCOMPRESSB(ops ...op)     { f.add(avo.VPCOMPRESSB(ops...)) }
func (f *builder) VPCOMPRESSB_Z(a, b, c op)  { f.add(avo.VPCOMPRESSB_Z(a, b, c)) }
func (f *builder) VPCOMPRESSQ(ops ...op)     { f.add(avo.VPCOMPRESSQ(ops...)) }
func (f *builder) VPCOMPRESSW(ops ...op)     { f.add(avo.VPCOMPRESSW(ops...)) }
func (f *builder) VPERMB(ops ...op)          { f.add(avo.VPERMB(ops...)) }
func (f *builder) VPERMB_Z(a, b, c, d op)    { f.add(avo.VPERMB_Z(a, b, c, d)) }
func (f *builder) VPERMD(ops ...op)          { f.add(avo.VPERMD(ops...)) }
func (f *builder) VPERMQ(ops ...op)          { f.add(avo.VPERMQ(ops...)) }
func (f *builder) VPERMT2B(ops ...op)        { f.add(avo.VPERMT2B(ops...)) }
func (f *builder) VPGATHERQQ(a, b, c op)     { f.add(avo.VPGATHERQQ(a, b, c)) }
func (f *builder) VPLZCNTQ(ops ...op)        { f.add(avo.VPLZCNTQ(ops...)) }
func (f *builder) VPMADDUBSW(ops ...op)      { f.add(avo.VPMADDUBSW(ops...)) }
func (f *builder) VPMADDWD(ops ...op)        { f.add(avo.VPMADDWD(ops...)) }
func (f *builder) VPMOVB2M(a, b op)          { f.add(avo.VPMOVB2M(a, b)) }
func (f *builder) VPMOVMSKB(a, b op)         { f.add(avo.VPMOVMSKB(a, b)) }
func (f *builder) VPMOVQD(ops ...op)         { f.add(avo.VPMOVQD(ops...)) }
func (f *builder) VPMOVZXBW(ops ...op)       { f.add(avo.VPMOVZXBW(ops...)) }
func (f *builder) VPMOVZXWD(ops ...op)       { f.add(avo.VPMOVZXWD(ops...)) }
func (f *builder) VPMOVZXWQ(ops ...op)       { f.add(avo.VPMOVZXWQ(ops...)) }
func (f *builder) VPMULLW(ops ...op)         { f.add(avo.VPMULLW(ops...)) }
func (f *builder) VPOPCNTB(ops ...op)        { f.add(avo.VPOPCNTB(ops...)) }
func (f *builder) VPOPCNTQ(ops ...op)        { f.add(avo.VPOPCNTQ(ops...)) }
func (f *builder) VPOR(a, b, c op)           { f.add(avo.VPOR(a, b, c)) }
func (f *builder) VPORQ(ops ...op)           { f.add(avo.VPORQ(ops...)) }
func (f *builder) VPSADBW(a, b, c op)        { f.add(avo.VPSADBW(a, b, c)) }
func (f *builder) VPSHUFB(ops ...op)         { f.add(avo.VPSHUFB(ops...)) }
func (f *builder) VPSLLD(ops ...op)          { f.add(avo.VPSLLD(ops...)) }
func (f *builder) VPSLLQ(ops ...op)          { f.add(avo.VPSLLQ(ops...)) }
func (f *builder) VPSRLD(ops ...op)          { f.add(avo.VPSRLD(ops...)) }
func (f *builder) VPSRLDQ(a, b, c op)        { f.add(avo.VPSRLDQ(a, b, c)) }
func (f *builder) VPSRLQ(ops ...op)          { f.add(avo.VPSRLQ(ops...)) }
func (f *builder) VPSRLW(ops ...op)          { f.add(avo.VPSRLW(ops...)) }
func (f *builder) VPSUBD(ops ...op)          { f.add(avo.VPSUBD(ops...)) }
func (f *builder) VPSUBQ(ops ...op)          { f.add(avo.VPSUBQ(ops...)) }
func (f *builder) VPSUBUSW(ops ...op)        { f.add(avo.VPSUBUSW(ops...)) }
func (f *builder) VPTERNLOGQ(ops ...op)      { f.add(avo.VPTERNLOGQ(ops...)) }
func (f *builder) VPTEST(a, b op)            { f.add(avo.VPTEST(a, b)) }
func (f *builder) VPTESTMB(ops ...op)        { f.add(avo.VPTESTMB(ops...)) }
func (f *builder) VPTESTMQ(ops ...op)        { f.add(avo.VPTESTMQ(ops...)) }
func (f *builder) VPTESTNMQ(ops ...op)       { f.add(avo.VPTESTNMQ(ops...)) }
func (f *builder) VPUNPCKHBW(ops ...op)      { f.add(avo.VPUNPCKHBW(ops...)) }
func (f *builder) VPUNPCKHDQ(ops ...op)      { f.add(avo.VPUNPCKHDQ(ops...)) }
func (f *builder) VPUNPCKHQDQ(ops ...op)     { f.add(avo.VPUNPCKHQDQ(ops...)) }
func (f *builder) VPUNPCKHWD(ops ...op)      { f.add(avo.VPUNPCKHWD(ops...)) }
func (f *builder) VPUNPCKLBW(ops ...op)      { f.add(avo.VPUNPCKLBW(ops...)) }
func (f *builder) VPUNPCKLDQ(ops ...op)      { f.add(avo.VPUNPCKLDQ(ops...)) }
func (f *builder) VPUNPCKLQDQ(ops ...op)     { f.add(avo.VPUNPCKLQDQ(ops...)) }
func (f *builder) VPUNPCKLWD(ops ...op)      { f.add(avo.VPUNPCKLWD(ops...)) }
func (f *builder) VPXOR(a, b, c op)          { f.add(avo.VPXOR(a, b, c)) }
func (f *builder) VPXORQ(ops ...op)          { f.add(avo.VPXORQ(ops...)) }
func (f *builder) VSHUFPS(ops ...op)         { f.add(avo.VSHUFPS(ops...)) }
func (f *builder) VZEROUPPER()               { f.add(avo.VZEROUPPER()) }
func (f *builder) XORL(a, b op)              { f.add(avo.XORL(a, b)) }
func (f *builder) XORQ(a, b op)              { f.add(avo.XORQ(a, b)) }
