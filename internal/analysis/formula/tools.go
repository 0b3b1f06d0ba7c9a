// Package formula finds where a pasted formula breaks, and offers one that does not.
package formula

import "ulpscope/internal/tool"

// Tools are this package's tools.
var Tools []*tool.Tool
