namespace Limber
{
    /// <summary>When each component's LateUpdate runs, which is always after the Animator.</summary>
    static class Order
    {
        /// <summary>Before the game's own IK, cameras and spring bones.</summary>
        public const int Posing = -100;

        /// <summary>After everything that moves hands and heads.</summary>
        public const int Sensing = 20000;
    }
}
