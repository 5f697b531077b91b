package pack

import (
	"encoding/binary"
	"math/bits"
)

// bitWriter fills each byte from its lowest bit.
type bitWriter struct {
	out     []byte
	pending uint64
	count   int
}

// bits writes a value that fits in a width of up to 64.
func (w *bitWriter) bits(value uint64, width int) {
	w.pending |= value << uint(w.count)
	w.count += width
	if w.count >= 64 {
		w.out = binary.LittleEndian.AppendUint64(w.out, w.pending)
		w.count -= 64
		w.pending = value >> uint(width-w.count)
	}
}

func (w *bitWriter) flag(is bool) bool {
	if is {
		w.bits(1, 1)
	} else {
		w.bits(0, 1)
	}
	return is
}

// rank writes a number that is most often zero, in a bit more than its value.
func (w *bitWriter) rank(n int) { w.bits(1<<n, n+1) }

// small writes a number in about twice its own width.
func (w *bitWriter) small(n int) {
	width := bits.Len(uint(n+1)) - 1
	w.rank(width)
	w.bits(uint64(n+1)&^(1<<width), width)
}

// sized writes a number after its width, which takes so many bits.
func (w *bitWriter) sized(n uint64, widthBits int) {
	width := bits.Len64(n)
	w.bits(uint64(width), widthBits)
	if width > 1 {
		w.bits(n&^(1<<(width-1)), width-1)
	}
}

func (w *bitWriter) align() {
	w.out = binary.LittleEndian.AppendUint64(w.out, w.pending)[:len(w.out)+(w.count+7)/8]
	w.pending, w.count = 0, 0
}

// bytes start on a whole byte, so that many are a mere copy.
func (w *bitWriter) bytes(b []byte) {
	w.small(len(b))
	w.align()
	w.out = append(w.out, b...)
}

// bitReader yields zeros after a failure.
type bitReader struct {
	rest []byte
	// used counts the bits of the first byte that have been read.
	used   int
	failed bool
}

func (r *bitReader) fail() { *r = bitReader{failed: true} }

func (r *bitReader) left() int { return 8*len(r.rest) - r.used }

// peekBits is how many bits peek gives at least.
const peekBits = 56

func (r *bitReader) peek() uint64 {
	if len(r.rest) >= 8 {
		return binary.LittleEndian.Uint64(r.rest) >> r.used
	}
	var padded [8]byte
	copy(padded[:], r.rest)
	return binary.LittleEndian.Uint64(padded[:]) >> r.used
}

func (r *bitReader) bits(width int) uint64 {
	if width > peekBits {
		low := r.bits(32)
		return low | r.bits(width-32)<<32
	}
	if width > r.left() {
		r.fail()
		return 0
	}
	value, end := r.peek()&(1<<width-1), r.used+width
	r.rest, r.used = r.rest[end/8:], end%8
	return value
}

func (r *bitReader) flag() bool { return r.bits(1) == 1 }

// below fails unless a number is under a limit.
func (r *bitReader) below(n, limit int) int {
	if n >= limit {
		r.fail()
		return 0
	}
	return n
}

func (r *bitReader) rank(limit int) int {
	n := r.below(bits.TrailingZeros64(r.peek()), limit)
	r.bits(n + 1)
	return n
}

func (r *bitReader) small() int {
	width := r.rank(27)
	return int(1<<width|r.bits(width)) - 1
}

// length reads a count of things that each take at least so many bits.
func (r *bitReader) length(bitsEach int) int {
	n := r.small()
	return r.below(n, r.left()/bitsEach+1)
}

func (r *bitReader) sized(widthBits int) uint64 {
	width := r.below(int(r.bits(widthBits)), 65)
	if width == 0 {
		return 0
	}
	return 1<<(width-1) | r.bits(width-1)
}

// bytes returns a part of the message.
func (r *bitReader) bytes() []byte {
	length := r.length(8)
	r.bits(-r.used & 7)
	taken := r.rest[:length]
	r.rest = r.rest[length:]
	return taken
}
