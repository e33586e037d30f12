kind: remark
title: On no page
provenance: {statement: ai-generated}
statement: It follows [[rem-later]].
