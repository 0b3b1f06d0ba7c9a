package packet

import "ulpscope/internal/tool"

var glossary = tool.Glossary{
	Values: []tool.Term{
		{Name: "payload_bits", Meaning: "One entity, with every varint at its longest."},
		{Name: "packet_bytes", Meaning: "`entities` of them, rounded up to bytes, plus `overhead`."},
		{
			Name:    "bytes_per_second client_bytes_per_second",
			Meaning: "That packet at `tick`, one way, for all clients and for one.",
		},
		{Name: "unpacked_bits unpacked_packet_bytes", Meaning: "The same message without packing."},
		{Name: "header_share", Meaning: "`overhead` as a share of the packet."},
		{Name: "entities_per_mtu", Meaning: "How many fit `mtu` bytes, header included."},
		{
			Name:    "joint_saving_bits",
			Meaning: "Saved in one entity by sending fields of up to 16 bits as digits of shared 64-bit numbers.",
		},
		{Name: "sample_hex sample_bits", Meaning: "One entity of sample values, as written."},
		{Name: "decoded_entities", Meaning: "How many whole entities `hex` held, up to `entities`."},
	},
	Tables: []tool.Term{
		{
			Name:    "fields",
			Meaning: "Each field's bits and `max_error`, which is in degrees for a rotation or direction.",
		},
		{Name: "totals", Meaning: "The packet and the bandwidth: unpacked, packed, and for the header alone."},
		{Name: "sample", Meaning: "Each sample value, its code and what is read back."},
		{Name: "decoded", Meaning: "Each value in `hex`."},
		{Name: "joints", Meaning: "The fields, grouped in order, that would be sent as one number."},
	},
	Warnings: []tool.Term{
		{Name: "over-mtu", Meaning: "The packet can be larger than `mtu`."},
		{
			Name:    "zero-lost overflow out-of-reach code-past-end clamped",
			Meaning: "As in `quantize`, for some field. The fix rewrites those fields, if the packet still fits.",
		},
		{Name: "not-unit", Meaning: "A sample rotation or direction was normalised."},
		{Name: "hex-short", Meaning: "The pasted bytes end too soon."},
		{Name: "hex-impossible", Meaning: "They hold a code that no writer sends."},
		{Name: "hex-extra", Meaning: "They go on after `entities`."},
		{Name: "hex-headers", Meaning: "They are a whole Ethernet frame or IP packet. The fix keeps the UDP payload."},
		{Name: "bytes-missing", Meaning: "The program that printed them left some out."},
	},
	Limits: []tool.Term{
		{Name: "fields", Meaning: "1,024, of which 16 can use `within` at a time."},
		{Name: "names", Meaning: "64 characters, without `=`."},
		{Name: "proofs", Meaning: "An error is bounded, not proved, for a rotation or direction, a grid of more than 20 bits " +
			"or a codec that overshoots, and once a message's proofs have covered about two million codes. " +
			"`within` proves only close calls of up to 18 bits."},
		{Name: "values", Meaning: "65,536 in one entity, counting repeats."},
	},
}
