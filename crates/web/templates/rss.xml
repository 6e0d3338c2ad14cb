<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom">
<channel>
  <title>{{ title }}</title>
  <link>{{ origin }}{{ page }}</link>
  <atom:link rel="self" type="application/rss+xml" href="{{ origin }}{{ page }}feed.rss"/>
  <description>{{ description }}</description>
  {%- for pin in pins %}
  <item>
    <title>{{ pictures::title(pin) }}</title>
    <link>{{ origin }}{{ address::pin(pin) }}</link>
    <guid>{{ origin }}{{ address::pin(pin) }}</guid>
    <pubDate>{{ self::published(pin) }}</pubDate>
    {#- Readers take the description as HTML, so the pin's words are escaped twice. #}
    <description>{{ self.entry(pin)? }}</description>
  </item>
  {%- endfor %}
</channel>
</rss>
