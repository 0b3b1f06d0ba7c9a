package trace

import "ulpscope/internal/show"

// bytesPerSecond is what one client receives, headers included.
func (s *study) bytesPerSecond(payload float64) float64 {
	return (payload + float64(s.args.Int("overhead"))) * s.args.Float("tick")
}

// totalPerSecond is for all clients. It divides last, so that a whole result is exact.
func (s *study) totalPerSecond() float64 {
	packets := float64(max(s.measured.Packets, 1))
	bytes := float64(s.measured.Bytes) + float64(packets*float64(s.args.Int("overhead")))
	return bytes * s.args.Float("tick") * float64(s.args.Int("clients")) / packets
}

// lineRate gives a bandwidth as links are sold.
func lineRate(bytesPerSecond float64) string {
	bits := show.Bytes(8 * bytesPerSecond)
	return bits[:len(bits)-1] + "bit/s"
}
