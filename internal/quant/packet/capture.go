package packet

import "encoding/binary"

// UDPPayload finds the payload in a whole Ethernet frame or IP packet, as a capture shows them.
// It reports false unless the headers' lengths agree with each other and with the data.
func UDPPayload(data []byte) ([]byte, bool) {
	const ethernet, ipv4Type, ipv6Type = 14, 0x0800, 0x86dd
	if len(data) > ethernet {
		if kind := binary.BigEndian.Uint16(data[ethernet-2:]); kind == ipv4Type || kind == ipv6Type {
			if payload, ok := payloadOfIP(data[ethernet:]); ok {
				return payload, true
			}
		}
	}
	return payloadOfIP(data)
}

func payloadOfIP(data []byte) ([]byte, bool) {
	const udp, udpHeader, ipv4Header, ipv6Header = 17, 8, 20, 40
	if len(data) < ipv4Header+udpHeader {
		return nil, false
	}
	lengthAt := func(i int) int { return int(binary.BigEndian.Uint16(data[i:])) }
	var header, total int
	switch version := data[0] >> 4; {
	case version == 4 && data[9] == udp:
		header, total = 4*int(data[0]&15), lengthAt(2)
	case version == 6 && data[6] == udp:
		header, total = ipv6Header, ipv6Header+lengthAt(4)
	}
	// Ethernet pads short frames, so the data may go on past the total.
	if header < ipv4Header || total < header+udpHeader || total > len(data) || lengthAt(header+4) != total-header {
		return nil, false
	}
	return data[header+udpHeader : total], true
}
