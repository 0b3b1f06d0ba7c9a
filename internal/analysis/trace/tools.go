// Package trace turns a recording of game state into a snapshot codec.
package trace

import "ulpscope/internal/tool"

// Tools are this package's tools.
var Tools []*tool.Tool
