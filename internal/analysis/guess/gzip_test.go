package guess

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"
)

func TestAGzippedRecordingIsKnownByItsFirstBytes(t *testing.T) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	fmt.Fprintln(packer, "tick,entity,pos_x")
	for row := range 50_000 {
		fmt.Fprintf(packer, "%d,%d,%d\n", row/10, row%10, row*row%9973)
	}
	packer.Close()
	if got := File("match.csv.gz", "id", packed.Bytes()[:4096])[0].Link; !strings.HasPrefix(got, "/trace?") {
		t.Errorf("it leads to %s", got)
	}
}
