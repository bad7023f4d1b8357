using System;
using Limber.Native;
using UnityEngine;

namespace Limber
{
    [Serializable]
    public sealed class MatchSettings
    {
        [Tooltip("Seconds for the velocity to follow the wanted one.")]
        [Range(0.02f, 1)] public float velocityHalfLife = 0.27f;

        [Tooltip("Seconds for the facing to follow the wanted one.")]
        [Range(0.02f, 1)] public float turnHalfLife = 0.27f;

        [Tooltip("Seconds for a cut to fade. Shorter pops; longer slides.")]
        [Range(0.02f, 0.5f)] public float blendHalfLife = 0.1f;

        [Tooltip("Seconds between searches. A sharp change of input searches at once.")]
        [Range(0.02f, 0.5f)] public float searchInterval = 0.1f;

        [Tooltip("The takes' own root motion decides where it goes. It slides less, and answers later.")]
        public bool followAnimation;

        public bool plantFeet = true;

        internal unsafe CharacterSettings ToLimber()
        {
            Api.Check(Api.limber_character_defaults(out CharacterSettings settings, (IntPtr)sizeof(CharacterSettings)));
            settings.aboutRoot = 1;
            settings.velocityHalfLife = velocityHalfLife;
            settings.turnHalfLife = turnHalfLife;
            settings.blendHalfLife = blendHalfLife;
            settings.searchInterval = searchInterval;
            settings.drive = followAnimation ? 1 : 0;
            settings.plantFeet = plantFeet ? 1 : 0;
            return settings;
        }
    }
}
