"""The words beside a number or a name that show whether it is a time."""

# Words before which a number measures something.
MEASURE = r"""(?:ft|feet|foot|km|miles?|nm|sm|met(?:er|re)s?|yards?|knots?|kts?|mph|rpm|fpm|psi
    |lbs?|pounds?|kg|mg|mcg|ml|cc|iu|ui|units?|gallons?|lit(?:er|re)s?|tons?|tonnes?|degrees?
    |(?-i:m|g|ms|U)|[kmgt]i?b|[km]?hz|msl|agl|cm|mm|mmhg|dollars|euros?|eur|usd|gbp|percent
    |per\s+cent|people|men|women|times|cells|copies|seconds|minutes|days|weeks|months|years)\b
    |[%°/]|-(?:ft|foot)"""
# Words after which a number or a name labels something.
LABEL = r"""\b(?:nos?\.?|number|port|build|version|release|room|suite|flight|model|route|highway
    |rule|section|article|chapter|page|pp?\.|paragraph|ticket|issue|pr|id\.?|pid|code|error|unit
    |form|box|figure|fig\.?|table|exhibit|runway|serial|ext\.?|grade|stage|score|v
    |U\.S\.C\.(?:A\.)?|C\.F\.R\.|(?:\dd|Ct\.|Supp\.|U\.S\.)\s+(?:at|\d+,))|[§\#$£€]"""
# Words before which a month or a weekday is part of a name.
PLACE_OR_TITLE = r"""(?-i:Street|St\b|Road|Rd\b|Lane|Avenue|Ave\b|Drive|Square|Hill|Bridge|Times
    |Telegraph|Mail|Herald|Express|Mirror|Show|Revolution|Movement|Island)"""
# Words that a time can follow.
GOVERNS = r"""\b(?:in|for|from|to|and|or|since|until|till|by|of|through(?:out)?|during|before|after
    |between|around|on|into)(?:\s+the)?"""
