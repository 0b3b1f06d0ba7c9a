package snapshot

// The range coder keeps a window of 32 bits, and shifts a byte out whenever fewer than 24 are left.
const (
	window      = 1 << 32
	narrowest   = 1 << 24
	chanceBits  = 15
	chanceTotal = 1 << chanceBits
	longestRun  = 12 // plain bits in one step
)

// A Channel is a range coder that writes or reads. Each method takes what to write and returns what was read,
// so that one function describes both directions.
type Channel struct {
	reading bool
	data    []byte
	at      int    // bytes read, counting those past the end
	low     uint64 // writing: where the interval starts; reading: how far into it the data lies
	span    uint64
	damaged bool
}

// Write starts a packet in buffer, which grows as needed.
func (c *Channel) Write(buffer []byte) { *c = Channel{data: buffer[:0], span: window} }

// Read starts on a packet.
func (c *Channel) Read(packet []byte) {
	*c = Channel{reading: true, data: packet, span: window}
	for range 4 {
		c.fetch()
	}
}

// Packet ends writing. One more byte is enough, since the reader takes whatever follows for zeros.
func (c *Channel) Packet() []byte {
	c.low += narrowest - 1
	c.carry()
	return append(c.data, byte(c.low/narrowest))
}

// Intact ends reading, and reports whether a writer could have made the packet.
func (c *Channel) Intact() bool { return !c.damaged && c.at == len(c.data)+3 }

func (c *Channel) fetch() {
	c.low <<= 8
	if c.at < len(c.data) {
		c.low += uint64(c.data[c.at])
	}
	c.at++
}

func (c *Channel) carry() {
	if c.low < window {
		return
	}
	c.low -= window
	for i := len(c.data) - 1; i >= 0; i-- {
		if c.data[i]++; c.data[i] != 0 {
			return
		}
	}
}

// narrow keeps the part of the interval that starts after skip and is span long.
func (c *Channel) narrow(skip, span uint64) {
	c.span = span
	if c.reading {
		for c.low -= skip; c.span < narrowest; c.span <<= 8 {
			c.fetch()
		}
		return
	}
	c.low += skip
	for c.carry(); c.span < narrowest; c.span <<= 8 {
		c.data = append(c.data, byte(c.low/narrowest))
		c.low = c.low % narrowest << 8
	}
}

// point is the number of units at which the data lies. A writer always leaves it below count.
func (c *Channel) point(unit, count uint64) uint64 {
	point := c.low / unit
	if point >= count {
		c.damaged = true
		c.low, point = 0, 0
	}
	return point
}

// Bits carries the lowest count bits of value, at most 24, each at the cost of one.
func (c *Channel) Bits(value int32, count int) int32 {
	if count > longestRun {
		high := c.Bits(value>>longestRun, count-longestRun)
		return high<<longestRun | c.Bits(value, longestRun)
	}
	unit, point := c.span>>count, uint64(value)&(1<<count-1)
	if c.reading {
		point = c.point(unit, 1<<count)
	}
	c.narrow(unit*point, unit)
	return int32(point)
}

// symbol carries one of the symbols whose shares of chanceTotal begin at starts.
func (c *Channel) symbol(symbol int, starts []uint16) int {
	unit := c.span >> chanceBits
	if c.reading {
		point := uint16(c.point(unit, chanceTotal))
		for symbol = 0; starts[symbol+1] <= point; {
			symbol++
		}
	}
	c.narrow(unit*uint64(starts[symbol]), unit*uint64(starts[symbol+1]-starts[symbol]))
	return symbol
}
